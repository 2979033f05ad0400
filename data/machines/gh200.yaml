base: h100
name: gh200
description: 4 NVIDIA GH200, each pair joined by NVLink
gpus: {GH200: sm_90}
datasheet:
  overlap.cu: {value: 0.8, source: as measured on an H100}
  overlap.hbm: {value: 0.75, source: as measured on an H100}
  node.gpus: {value: 4, unit: count, basis: published, source: "JSC, JUPITER configuration"}
  link.topology: {value: mesh, basis: published, source: "JSC, JUPITER configuration"}
  link.multicast: no
  link.peak: {value: 150, unit: GB/s, basis: published, source: "JSC, JUPITER configuration"}
  nic.count: {value: 4, unit: count, basis: assumed, source: one 200G NIC for each GPU}
  nic.peak: {value: 25, unit: GB/s, basis: assumed, source: one 200G NIC for each GPU}
evidence: [] # H100's costs are only a start
