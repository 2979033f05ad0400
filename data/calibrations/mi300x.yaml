# Written by scripts/calibrate.
calibration:
  link.efficiency: {value: 0.687796, unit: ratio, basis: fitted, low: 0.605, high: 0.782, source: "gpinkert/rccl-profile"}
  kernel.launch: {value: 9.22374, unit: us, basis: assumed, low: 6.1, high: 13.9, source: "gpinkert/rccl-profile"}
  kernel.local: {value: 0.547568, unit: ratio, basis: assumed, low: 0.378, high: 0.793, source: "gpinkert/rccl-profile"}
  kernel.reduce_16bit: {value: 1.49086, unit: ratio, basis: assumed, low: 0.738, high: 3.01, source: "gpinkert/rccl-profile"}
  kernel.reduce_8bit: {value: 1.61467, unit: ratio, basis: assumed, low: 0.676, high: 3.85, source: "gpinkert/rccl-profile"}
  ring.ll.setup: {value: 8.58343, unit: us, basis: fitted, low: 5.46, high: 13.5, source: "gpinkert/rccl-profile"}
  ring.ll.ramp: {value: 4.49635, unit: us, basis: fitted, low: 3.63, high: 5.58, source: "gpinkert/rccl-profile"}
  ring.ll.step: {value: 0.506971, unit: us, basis: fitted, low: 0.414, high: 0.62, source: "gpinkert/rccl-profile"}
  ring.ll.round: {value: 0.184581, unit: us, basis: fitted, low: 0.107, high: 0.319, source: "gpinkert/rccl-profile"}
  ring.ll.hop: {value: 0.0462432, unit: us, basis: assumed, low: 0.00653, high: 0.327, source: "gpinkert/rccl-profile"}
  ring.ll.reduce: {value: 0.237678, unit: ratio, basis: assumed, low: 0.151, high: 0.373, source: "gpinkert/rccl-profile"}
  ring.ll.tail: {value: 0.0947737, unit: ratio, basis: assumed, low: 0.0327, high: 0.274, source: "gpinkert/rccl-profile"}
  ring.ll.crowd: {value: 0.11423, unit: ratio, basis: assumed, low: 0.0249, high: 0.525, source: "gpinkert/rccl-profile"}
  ring.ll.wire: {value: 1.11269, unit: ratio, basis: assumed, low: 0.93, high: 1.33, source: "gpinkert/rccl-profile"}
  ring.ll.knee: {value: 0.101431, unit: ratio, basis: assumed, low: 0.035, high: 0.294, source: "gpinkert/rccl-profile"}
  ring.ll.line: {value: 0.641745, unit: ratio, basis: assumed, low: 0.412, high: 1, source: "gpinkert/rccl-profile"}
  ring.simple.setup: {value: 14.3928, unit: us, basis: fitted, low: 9.75, high: 21.2, source: "gpinkert/rccl-profile"}
  ring.simple.ramp: {value: 2.55208, unit: us, basis: assumed, low: 0.755, high: 8.63, source: "gpinkert/rccl-profile"}
  ring.simple.step: {value: 1.19514, unit: us, basis: fitted, low: 0.985, high: 1.45, source: "gpinkert/rccl-profile"}
  ring.simple.round: {value: 0.148641, unit: us, basis: assumed, low: 0.0324, high: 0.681, source: "gpinkert/rccl-profile"}
  ring.simple.hop: {value: 0.166662, unit: us, basis: assumed, low: 0.0308, high: 0.902, source: "gpinkert/rccl-profile"}
  ring.simple.reduce: {value: 0.244918, unit: ratio, basis: assumed, low: 0.155, high: 0.387, source: "gpinkert/rccl-profile"}
  ring.simple.tail: {value: 0.164739, unit: ratio, basis: assumed, low: 0.0566, high: 0.479, source: "gpinkert/rccl-profile"}
  ring.simple.crowd: {value: 0.0955926, unit: ratio, basis: assumed, low: 0.0208, high: 0.439, source: "gpinkert/rccl-profile"}
  ring.simple.wire: {value: 1.01247, unit: ratio, basis: assumed, low: 0.891, high: 1.15, source: "gpinkert/rccl-profile"}
  ring.simple.knee: {value: 0.117304, unit: ratio, basis: assumed, low: 0.0404, high: 0.34, source: "gpinkert/rccl-profile"}
  ring.simple.line: {value: 0.731536, unit: ratio, basis: assumed, low: 0.461, high: 1.16, source: "gpinkert/rccl-profile"}
  direct.setup: {value: 3.75237, unit: us, basis: assumed, low: 1.64, high: 8.61, source: "gpinkert/rccl-profile"}
  direct.ramp: {value: 1.98024, unit: us, basis: fitted, low: 1.4, high: 2.8, source: "gpinkert/rccl-profile"}
  direct.step: {value: 0.40815, unit: us, basis: assumed, low: 0.151, high: 1.1, source: "gpinkert/rccl-profile"}
  direct.round: {value: 1.24693, unit: us, basis: fitted, low: 1.03, high: 1.51, source: "gpinkert/rccl-profile"}
  direct.hop: {value: 1.40536, unit: us, basis: assumed, low: 0.521, high: 3.79, source: "gpinkert/rccl-profile"}
  direct.tail: {value: 1, unit: ratio, basis: assumed, low: 0.147, high: 1, source: "gpinkert/rccl-profile"}
  direct.crowd: {value: 0.0828667, unit: ratio, basis: assumed, low: 0.0184, high: 0.372, source: "gpinkert/rccl-profile"}
  direct.wire: {value: 0.887433, unit: ratio, basis: assumed, low: 0.78, high: 1.01, source: "gpinkert/rccl-profile"}
  direct.knee: {value: 0.123134, unit: ratio, basis: assumed, low: 0.058, high: 0.261, source: "gpinkert/rccl-profile"}
  ce.setup: {value: 12.5654, unit: us, basis: assumed, low: 5.19, high: 30.4, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.ramp: {value: 6.04234, unit: us, basis: assumed, low: 1.81, high: 20.1, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.step: {value: 3.35734, unit: us, basis: assumed, low: 1.67, high: 6.75, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.hop: {value: 7.18697, unit: us, basis: assumed, low: 2.65, high: 19.5, source: "Z-Y00/ROCM-sdma-rccl-test"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 1..256K, points: 422, error: 0.239}
  - {collective: allgather, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 64..256K, points: 50, error: 0.857}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..103, bytes: 64..2M, points: 62, error: 0.846}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.979}
  - {collective: reduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.859}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 384, error: 0.281}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.194}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 86..112, bytes: 4M..16G, points: 52, error: 0.202}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.391}
  - {collective: reduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.36}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.26}
  - {collective: gather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..64, bytes: 16..16G, points: 122, error: 0.391}
  - {collective: scatter, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.427}
  - {collective: sendrecv, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..8, bytes: 2..16G, points: 134, error: 0.244}
  - {collective: allgather, algo: ce, proto: simple, nodes: 1, ranks: 8, ctas: 64, bytes: 128M..4G, points: 10, error: 0.0355}
