# Written by scripts/calibrate.
calibration:
  link.efficiency: {value: 0.675061, unit: ratio, basis: fitted, low: 0.595, high: 0.766, source: "gpinkert/rccl-profile"}
  kernel.launch: {value: 8.45596, unit: us, basis: assumed, low: 5.35, high: 13.4, source: "gpinkert/rccl-profile"}
  kernel.local: {value: 0.651503, unit: ratio, basis: assumed, low: 0.451, high: 0.94, source: "gpinkert/rccl-profile"}
  kernel.reduce_16bit: {value: 1.73668, unit: ratio, basis: assumed, low: 0.905, high: 3.33, source: "gpinkert/rccl-profile"}
  kernel.reduce_8bit: {value: 1.61267, unit: ratio, basis: assumed, low: 0.745, high: 3.49, source: "gpinkert/rccl-profile"}
  ring.ll.setup: {value: 8.47601, unit: us, basis: fitted, low: 5.31, high: 13.5, source: "gpinkert/rccl-profile"}
  ring.ll.ramp: {value: 5.78424, unit: us, basis: fitted, low: 4.73, high: 7.07, source: "gpinkert/rccl-profile"}
  ring.ll.step: {value: 0.463452, unit: us, basis: fitted, low: 0.359, high: 0.598, source: "gpinkert/rccl-profile"}
  ring.ll.round: {value: 0.238119, unit: us, basis: fitted, low: 0.145, high: 0.391, source: "gpinkert/rccl-profile"}
  ring.ll.hop: {value: 0.0344876, unit: us, basis: assumed, low: 0.00361, high: 0.329, source: "gpinkert/rccl-profile"}
  ring.ll.reduce: {value: 0.238706, unit: ratio, basis: assumed, low: 0.153, high: 0.372, source: "gpinkert/rccl-profile"}
  ring.ll.tail: {value: 0.0897332, unit: ratio, basis: assumed, low: 0.0322, high: 0.25, source: "gpinkert/rccl-profile"}
  ring.ll.crowd: {value: 0.141017, unit: ratio, basis: assumed, low: 0.0303, high: 0.657, source: "gpinkert/rccl-profile"}
  ring.ll.wire: {value: 1.12744, unit: ratio, basis: assumed, low: 0.941, high: 1.35, source: "gpinkert/rccl-profile"}
  ring.ll.knee: {value: 0.0899766, unit: ratio, basis: assumed, low: 0.0305, high: 0.265, source: "gpinkert/rccl-profile"}
  ring.ll.line: {value: 0.650302, unit: ratio, basis: assumed, low: 0.428, high: 0.987, source: "gpinkert/rccl-profile"}
  ring.simple.setup: {value: 15.4221, unit: us, basis: fitted, low: 10.8, high: 22.1, source: "gpinkert/rccl-profile"}
  ring.simple.ramp: {value: 2.37555, unit: us, basis: assumed, low: 0.705, high: 8.01, source: "gpinkert/rccl-profile"}
  ring.simple.step: {value: 1.18773, unit: us, basis: fitted, low: 0.985, high: 1.43, source: "gpinkert/rccl-profile"}
  ring.simple.round: {value: 0.145727, unit: us, basis: assumed, low: 0.0314, high: 0.676, source: "gpinkert/rccl-profile"}
  ring.simple.hop: {value: 0.130139, unit: us, basis: assumed, low: 0.0194, high: 0.874, source: "gpinkert/rccl-profile"}
  ring.simple.reduce: {value: 0.246113, unit: ratio, basis: assumed, low: 0.156, high: 0.389, source: "gpinkert/rccl-profile"}
  ring.simple.tail: {value: 0.162237, unit: ratio, basis: assumed, low: 0.0558, high: 0.472, source: "gpinkert/rccl-profile"}
  ring.simple.crowd: {value: 0.0949061, unit: ratio, basis: assumed, low: 0.0207, high: 0.435, source: "gpinkert/rccl-profile"}
  ring.simple.wire: {value: 0.993393, unit: ratio, basis: assumed, low: 0.875, high: 1.13, source: "gpinkert/rccl-profile"}
  ring.simple.knee: {value: 0.118677, unit: ratio, basis: assumed, low: 0.0409, high: 0.344, source: "gpinkert/rccl-profile"}
  ring.simple.line: {value: 0.722895, unit: ratio, basis: assumed, low: 0.455, high: 1.15, source: "gpinkert/rccl-profile"}
  direct.setup: {value: 3.97071, unit: us, basis: assumed, low: 1.76, high: 8.97, source: "gpinkert/rccl-profile"}
  direct.ramp: {value: 2.02356, unit: us, basis: fitted, low: 1.37, high: 3, source: "gpinkert/rccl-profile"}
  direct.step: {value: 0.663489, unit: us, basis: assumed, low: 0.3, high: 1.47, source: "gpinkert/rccl-profile"}
  direct.round: {value: 1.27686, unit: us, basis: fitted, low: 1.08, high: 1.52, source: "gpinkert/rccl-profile"}
  direct.hop: {value: 1.48877, unit: us, basis: assumed, low: 0.559, high: 3.96, source: "gpinkert/rccl-profile"}
  direct.tail: {value: 1, unit: ratio, basis: assumed, low: 0.141, high: 1, source: "gpinkert/rccl-profile"}
  direct.crowd: {value: 0.0781406, unit: ratio, basis: assumed, low: 0.0173, high: 0.353, source: "gpinkert/rccl-profile"}
  direct.wire: {value: 0.897132, unit: ratio, basis: assumed, low: 0.789, high: 1.02, source: "gpinkert/rccl-profile"}
  direct.knee: {value: 0.0886046, unit: ratio, basis: assumed, low: 0.0374, high: 0.21, source: "gpinkert/rccl-profile"}
  ce.setup: {value: 10.4581, unit: us, basis: assumed, low: 4.37, high: 25, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.ramp: {value: 5.20191, unit: us, basis: assumed, low: 1.58, high: 17.2, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.step: {value: 2.86552, unit: us, basis: assumed, low: 1.42, high: 5.77, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.hop: {value: 5.32009, unit: us, basis: assumed, low: 1.96, high: 14.4, source: "Z-Y00/ROCM-sdma-rccl-test"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 1..256K, points: 422, error: 0.236}
  - {collective: allgather, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 64..256K, points: 50, error: 0.895}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..103, bytes: 64..2M, points: 62, error: 0.841}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.976}
  - {collective: reduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.812}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 384, error: 0.282}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.193}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 86..112, bytes: 4M..16G, points: 52, error: 0.202}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.389}
  - {collective: reduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.358}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.28}
  - {collective: gather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..64, bytes: 16..16G, points: 122, error: 0.412}
  - {collective: scatter, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.423}
  - {collective: sendrecv, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..8, bytes: 2..16G, points: 134, error: 0.241}
  - {collective: allgather, algo: ce, proto: simple, nodes: 1, ranks: 8, ctas: 64, bytes: 128M..4G, points: 10, error: 0.0473}
