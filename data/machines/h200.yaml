base: h100
name: h200
description: 8 NVIDIA H200 SXM behind NVSwitches; H100's SMs and links, with faster memory
gpus: {H200: sm_90}
datasheet:
  overlap.cu: {value: 0.8, source: as measured on an H100}
  overlap.hbm: {value: 0.75, source: as measured on an H100}
  hbm.rate: {value: 4300, unit: GB/s, basis: assumed, source: "90% of the peak of 4.8 TB/s in ai-dynamo/aiconfigurator"}
