base: generic-nvidia
name: h100
description: 8 NVIDIA H100 SXM behind NVSwitches
arch: sm_90
gpus: {H100: sm_90, H800: sm_90}
datasheet:
  node.gpus: {value: 8, unit: count, basis: published, source: "astra-sim-docs, HGX H100 validation"}
  link.topology: {value: switch, basis: published, source: "astra-sim-docs, HGX H100 validation"}
  link.multicast: {value: yes, basis: published, source: "NCCL user guide, NVLink SHARP"}
  link.peak: {value: 450, unit: GB/s, basis: published, source: "ai-dynamo/aiconfigurator, h100_sxm"}
  link.efficiency: {value: 0.82, unit: ratio, basis: published, source: "ParallelKittens: 369 GB/s by copy engine"}
  hbm.rate: {value: 3000, unit: GB/s, basis: assumed, source: 90% of the peak of 3.35 TB/s}
  nic.count: {value: 8, unit: count, basis: assumed, source: one 400G NIC for each GPU}
  nic.peak: {value: 50, unit: GB/s, basis: assumed, source: one 400G NIC for each GPU}
  cu.count: {value: 132, unit: count, basis: published, source: cudaDeviceProp}
  cu.warps: {value: 64, unit: count, basis: assumed, source: as on A100}
  cu.lds: {value: 228K, unit: B, basis: published, source: CUDA's cuda_occupancy.h}
  sdma.engines: {value: 3, unit: count, basis: assumed}
  sdma.queues: {value: 0, unit: count, basis: assumed, source: only the host drives the copy engines}
  sdma.rate: {value: 369, unit: GB/s, basis: published, source: ParallelKittens}
  tdm.present: {value: yes, basis: published, source: "bulk copies (TMA) stand in for TDM"}
  tdm.round: {value: 1.4, unit: us, basis: published, source: "ParallelKittens: about 15 SMs fill NVLink"}
  tdm.warps: {value: 16, unit: count, basis: assumed, source: "with this tile, a copy fills HBM"}
  tdm.tile: {value: 2K, unit: B, basis: assumed}
  vector.warps: {value: 16, unit: count, basis: assumed, source: "with this tile, a copy fills HBM"}
  vector.tile: {value: 2K, unit: B, basis: assumed}
  overlap.cu: {value: 0.8, unit: ratio, basis: fitted, low: 0.75, high: 0.9, source: PyTorch steps beside resident CTAs on one H100}
  overlap.hbm: {value: 0.75, unit: ratio, basis: fitted, source: PyTorch steps beside resident CTAs on one H100}
