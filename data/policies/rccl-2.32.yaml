# Source: src/rccl_arch_thresholds.cc and src/rccl_wrap.cc at commit 230293c5 of a fork of ROCm/rocm-systems (2.32.3).
# That version was not released when it was read.
description: RCCL 2.32, whose gfx1250 tables go by partition mode and rank count
library: rccl
releases: [2.32, 2.32]
include: rccl-2.31

order:
  allreduce: [gin-allreduce, ce-staged, dda-vmm-first, dda-ll, dda-ll128, dda, ce, sym, classic]

fields:
  # From 8 ranks some caps are per rank, up to 256M in all.
  table.scaled: gfx1250 and ranks >= 8 and not table.ignore
  table.dda.ll:
    allreduce: if(ranks >= 8, min(ranks * 1M, 256M), 32M)
    dpx: {allgather: 512K, reducescatter: "if(ranks >= 8, min(ranks * 256K, 256M), 1M)", else: 2M}
    allgather: if(ranks >= 8, min(ranks * 16K, 256M), 64K)
    reducescatter: if(ranks >= 8, min(ranks * 1M, 256M), 4M)
    else: 64K
  table.dda.ll128:
    allreduce: 256M
    dpx: {allgather: 64M, reducescatter: "if(ranks >= 8, min(ranks * 2M, 256M), 4M)", else: 1M}
    allgather: if(ranks >= 8, min(ranks * 16M, 256M), 128M)
    reducescatter: if(ranks >= 8, min(ranks * 7.5M, 256M), 224M)
    else: 8M
  table.dda.vmm:
    reducescatter: if(dpx, 16M, if(ranks >= 8, min(ranks * 2M, 256M), 0))
    alltoall and dpx: 256M
    else: inherited
  table.dda.ipc: {gfx950 and allgather: 64M, else: inherited}
  table.sym.max: {reducescatter and spx: 0, else: inherited}

  dda.ctas: {simple and table.scaled: "min(max(floor(2048 / ranks), 32), 128)", else: inherited}
  dda.vmm_first.min: {unit: bytes, edge: above, value: 2M}
  dda.vmm_first.max: {unit: peer_bytes, edge: up to, value: "if(dpx, 256K, 512K)"}
  # DDA takes back some registered AllReduces that are above the symmetric window.
  dda.takes_back:
    not (gfx1250 and spx and not table.ignore and bytes > sym.max): 0
    graph: bytes <= max(32M, 2M * ranks)
    else: peer_bytes >= 512K and peer_bytes <= 1M

  sym.tdm.min: {unit: bytes, edge: from, value: 64M, help: where the TDM AllGather is let in above the symmetric window}
  sym.tdm.max:
    unit: bytes
    edge: up to
    assumed: more than 4 ranks are taken to span trays
    value: {not graph: 128M, ranks > 4: assumed 512M, else: 4G}
  sym.tdm.only: >-
    allgather and sym.tdm.usable and spx and not sym.window and bytes >= sym.tdm.min and bytes <= sym.tdm.max

  # Ring and Tree on one gfx1250 node of 8 ranks or more.
  proto.scaled: table.scaled and nodes == 1
  tree.preferred.max: {unit: peer_bytes, edge: up to, value: 1M, help: AllReduce takes Tree up to here}
  tree.preferred: allreduce and proto.scaled and proto.open and not algo_set and peer_bytes <= tree.preferred.max
  proto.ll.max:
    tree and proto.scaled: ranks * if(dpx, 256K, 32K)
    else: inherited
  proto.ll128.min:
    reducescatter and proto.scaled: if(dpx, 1M, 512K)
    else: inherited
  proto.ll128.max:
    not proto.scaled: inherited
    tree: unlimited
    allreduce: ranks * if(dpx, 16M, 32M)
    allgather: if(dpx, 16M, 64M)
    reducescatter: 8M
    else: inherited

paths:
  dda-vmm-first:
    when:
      - table.scaled and ranks >= 32
      - not (registered or given(dda.max) or given(dda.ll.max))
      - dda.machine and dda.on and dda.operands
      - bytes > dda.vmm_first.min
      - peer_bytes <= dda.vmm_first.max
    choices: {dda-twoshot: aligned_slices}
    ctas: dda.ctas
