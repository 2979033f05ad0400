# Sources: src/graph/tuning.cc, src/enqueue.cc and src/init.cc of NVIDIA/nccl 2.30.7, and TUNING logs of 2.29.2 on H100.
# The rates are those of Hopper with an AMD host. CollNet and PAT are left out.
description: NCCL 2, with the constants of Hopper
library: nccl
releases: [2.0, 2.99]
include: [part-classic, part-symmetric]

order:
  allreduce: [sym, classic]
  allgather: [ce, sym, classic]
  reducescatter: [sym, classic]
  broadcast: classic
  reduce: classic
  alltoall: [ce, send-recv]
  gather: [ce, send-recv]
  scatter: [ce, send-recv]

fields:
  rings: 0
  channels.scale: 1
  tuner.builtin: 0
  channels.found:
    help: the channels that the topology search ends with
    unit: ctas
    assumed: logs give it for one H100 node only
    value: if(nodes > 1, assumed 16, if(sm_90, 24, assumed 24))
  p2p.channels: 32

  model.base: {ll: "if(tree, 6.8, 6.6)", ll128: 14, else: 8.4}
  model.hop: {ll: 0.6, ll128: "if(tree, 1.25, 1.9)", else: "if(tree, 4, 3.4)"}
  model.net:
    simple: 14
    tree or ranks == nodes: if(ll, 5, 8.5)
    else: if(ll, 2.7, 4)
  model.threads: if(ll128, 640, 512)
  model.graph_channels: if(nodes > 1, 8, 12)
  model.channel_rate:
    help: GB/s of one channel of the search's graph
    assumed: logs give it for one H100 node only
    value: {nodes > 1: assumed 45, not sm_90: assumed 30, tree and ranks == 2: 60, else: 30}
  model.ll.max: steps(nodes, 141, 2:22.5, 3:19)
  model.tree_bus: model.graph_channels * min(model.channel_rate * 0.92, steps(nodes, 38.7, 2:41.4, 3:36))
  model.bus:
    tree and ll: min(model.tree_bus / 3.8, model.ll.max)
    tree and ll128: min(model.tree_bus * if(nodes > 1, 15 / 16, 7 / 9), model.graph_channels * if(nodes > 2, 29, 36.7))
    tree: model.tree_bus
    ll: min(model.graph_channels * model.channel_rate / 2, model.ll.max)
    ll128: model.graph_channels * min(model.channel_rate * 0.92, 36.7)
    else: model.graph_channels * model.channel_rate
  model.correction:
    not tree: 1
    ll: steps(bytes, 1, 1K:0.9, 2K:0.8, 4K:0.7, 64K:0.6, 128K:0.5, 256K:0.4, 1M:0.5, 2M:0.6, 4M:0.7, 8M:0.8, 16M:0.9, 32M:1)
    ll128: steps(bytes, 1, 2K:0.9, 4K:0.8, 32K:0.7, 64K:0.6, 4M:0.8, 8M:0.9, 128M:1)
    else: >-
      steps(bytes, 0.9, 8K:0.8, 16K:0.7, 32K:0.6, 128K:0.5, 2M:0.6, 4M:0.7, 8M:0.8, 16M:0.7, 64M:0.8, 128M:0.9, 512M:1)
  model.latency: inherited * if(ring and simple and allreduce and nodes > 1 and bytes >= 64 * channels * ranks, 1.4, 1)

  nvls.enable: {variable: NCCL_NVLS_ENABLE, unit: switch, value: 1}
  nvls.time:
    assumed: inferred from the tables that logs print at 4 and 6 ranks
    value: assumed 25 + bytes / (1000 * 60 * ranks * ranks / model.steps)

  sym.eligible:
    assumed: the constants of RCCL's symmetric kernels stand in, and the multimem kernels are left out
    value: sym.requested and assumed 1
  sym.tdm.only: 0

  ce.threshold:
    help: AllGather takes the copy engine above it, on Blackwell
    variable: NCCL_SYM_CE_THRESHOLD
    unit: elements
    edge: above
    value: 8M
  blackwell: sm_10 or sm_11 or sm_12

paths:
  ce:
    when: [registered, nodes == 1, zero_ctas or allgather and blackwell and elements > ce.threshold]
    choices: ce

  classic:
    tuned: true
    choices:
      - tree/ll: allreduce
      - tree/ll128: allreduce
      - tree/simple: allreduce
      - ring/ll
      - ring/ll128
      - ring/simple
      - nvls: allreduce and nodes == 1 and ranks > 2 and not mesh and nvls.enable
    cost: if(nvls, nvls.time, model.cost)
    ctas: if(nvls, 16, channels.fed)
