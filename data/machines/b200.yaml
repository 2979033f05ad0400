base: h100
name: b200
description: 8 NVIDIA B200 behind NVSwitches
arch: sm_100
gpus: {B200: sm_100}
datasheet:
  overlap.cu: {value: 0.8, source: as measured on an H100}
  overlap.hbm: {value: 0.75, source: as measured on an H100}
  link.peak: {value: 900, unit: GB/s, basis: published, source: "ai-dynamo/aiconfigurator, b200_sxm"}
  link.efficiency: {value: 0.81, unit: ratio, basis: published, source: "ParallelKittens: 726 GB/s by copy engine"}
  hbm.rate: {value: 6900, unit: GB/s, basis: assumed, source: "90% of the peak of 7.7 TB/s in ai-dynamo/aiconfigurator"}
  cu.count: {value: 148, unit: count, basis: published, source: "cudaDeviceProp, as public projects report it"}
  sdma.rate: {value: 726, unit: GB/s, basis: published, source: ParallelKittens}
evidence: [] # H100's costs are only a start
