# Written by scripts/calibrate.
calibration:
  link.efficiency: {value: 0.693857, unit: ratio, basis: fitted, low: 0.61, high: 0.789, source: "gpinkert/rccl-profile"}
  kernel.launch: {value: 8.91411, unit: us, basis: assumed, low: 5.86, high: 13.6, source: "gpinkert/rccl-profile"}
  kernel.local: {value: 0.55204, unit: ratio, basis: assumed, low: 0.381, high: 0.8, source: "gpinkert/rccl-profile"}
  kernel.reduce_16bit: {value: 1.57411, unit: ratio, basis: assumed, low: 0.804, high: 3.08, source: "gpinkert/rccl-profile"}
  kernel.reduce_8bit: {value: 1.60534, unit: ratio, basis: assumed, low: 0.712, high: 3.62, source: "gpinkert/rccl-profile"}
  ring.ll.setup: {value: 8.02823, unit: us, basis: fitted, low: 4.98, high: 12.9, source: "gpinkert/rccl-profile"}
  ring.ll.ramp: {value: 5.81709, unit: us, basis: fitted, low: 4.74, high: 7.13, source: "gpinkert/rccl-profile"}
  ring.ll.step: {value: 0.481736, unit: us, basis: fitted, low: 0.378, high: 0.615, source: "gpinkert/rccl-profile"}
  ring.ll.round: {value: 0.223178, unit: us, basis: fitted, low: 0.132, high: 0.377, source: "gpinkert/rccl-profile"}
  ring.ll.hop: {value: 0.0447498, unit: us, basis: assumed, low: 0.00605, high: 0.331, source: "gpinkert/rccl-profile"}
  ring.ll.reduce: {value: 0.23601, unit: ratio, basis: assumed, low: 0.151, high: 0.369, source: "gpinkert/rccl-profile"}
  ring.ll.tail: {value: 0.0990067, unit: ratio, basis: assumed, low: 0.0362, high: 0.271, source: "gpinkert/rccl-profile"}
  ring.ll.crowd: {value: 0.127307, unit: ratio, basis: assumed, low: 0.0276, high: 0.587, source: "gpinkert/rccl-profile"}
  ring.ll.wire: {value: 1.09342, unit: ratio, basis: assumed, low: 0.916, high: 1.31, source: "gpinkert/rccl-profile"}
  ring.ll.knee: {value: 0.0954272, unit: ratio, basis: assumed, low: 0.0326, high: 0.279, source: "gpinkert/rccl-profile"}
  ring.ll.line: {value: 0.663401, unit: ratio, basis: assumed, low: 0.435, high: 1.01, source: "gpinkert/rccl-profile"}
  ring.simple.setup: {value: 14.741, unit: us, basis: fitted, low: 10.1, high: 21.4, source: "gpinkert/rccl-profile"}
  ring.simple.ramp: {value: 2.41898, unit: us, basis: assumed, low: 0.718, high: 8.15, source: "gpinkert/rccl-profile"}
  ring.simple.step: {value: 1.19839, unit: us, basis: fitted, low: 0.988, high: 1.45, source: "gpinkert/rccl-profile"}
  ring.simple.round: {value: 0.148855, unit: us, basis: assumed, low: 0.0325, high: 0.681, source: "gpinkert/rccl-profile"}
  ring.simple.hop: {value: 0.166555, unit: us, basis: assumed, low: 0.0307, high: 0.903, source: "gpinkert/rccl-profile"}
  ring.simple.reduce: {value: 0.245071, unit: ratio, basis: assumed, low: 0.155, high: 0.387, source: "gpinkert/rccl-profile"}
  ring.simple.tail: {value: 0.164621, unit: ratio, basis: assumed, low: 0.0566, high: 0.479, source: "gpinkert/rccl-profile"}
  ring.simple.crowd: {value: 0.0956268, unit: ratio, basis: assumed, low: 0.0208, high: 0.439, source: "gpinkert/rccl-profile"}
  ring.simple.wire: {value: 1.02144, unit: ratio, basis: assumed, low: 0.899, high: 1.16, source: "gpinkert/rccl-profile"}
  ring.simple.knee: {value: 0.117988, unit: ratio, basis: assumed, low: 0.0407, high: 0.342, source: "gpinkert/rccl-profile"}
  ring.simple.line: {value: 0.730601, unit: ratio, basis: assumed, low: 0.46, high: 1.16, source: "gpinkert/rccl-profile"}
  direct.setup: {value: 3.78238, unit: us, basis: assumed, low: 1.66, high: 8.6, source: "gpinkert/rccl-profile"}
  direct.ramp: {value: 2.23694, unit: us, basis: fitted, low: 1.58, high: 3.16, source: "gpinkert/rccl-profile"}
  direct.step: {value: 0.410488, unit: us, basis: assumed, low: 0.152, high: 1.11, source: "gpinkert/rccl-profile"}
  direct.round: {value: 1.25079, unit: us, basis: fitted, low: 1.03, high: 1.51, source: "gpinkert/rccl-profile"}
  direct.hop: {value: 1.41679, unit: us, basis: assumed, low: 0.529, high: 3.79, source: "gpinkert/rccl-profile"}
  direct.tail: {value: 1, unit: ratio, basis: assumed, low: 0.147, high: 1, source: "gpinkert/rccl-profile"}
  direct.crowd: {value: 0.0815524, unit: ratio, basis: assumed, low: 0.0181, high: 0.367, source: "gpinkert/rccl-profile"}
  direct.wire: {value: 0.894733, unit: ratio, basis: assumed, low: 0.786, high: 1.02, source: "gpinkert/rccl-profile"}
  direct.knee: {value: 0.121732, unit: ratio, basis: assumed, low: 0.0572, high: 0.259, source: "gpinkert/rccl-profile"}
  ce.setup: {value: 13.5922, unit: us, basis: assumed, low: 5.55, high: 33.3, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.ramp: {value: 6.43149, unit: us, basis: assumed, low: 1.92, high: 21.6, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.step: {value: 3.46249, unit: us, basis: assumed, low: 1.65, high: 7.29, source: "Z-Y00/ROCM-sdma-rccl-test"}
  ce.hop: {value: 8.71389, unit: us, basis: assumed, low: 3.2, high: 23.7, source: "Z-Y00/ROCM-sdma-rccl-test"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 1..256K, points: 422, error: 0.236}
  - {collective: allgather, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 64..256K, points: 50, error: 0.893}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..103, bytes: 64..2M, points: 62, error: 0.839}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.974}
  - {collective: reduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..16, bytes: 2..256K, points: 70, error: 0.815}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 384, error: 0.281}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.195}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 86..112, bytes: 4M..16G, points: 52, error: 0.202}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.39}
  - {collective: reduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 32..112, bytes: 512K..16G, points: 64, error: 0.359}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.26}
  - {collective: gather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..64, bytes: 16..16G, points: 122, error: 0.391}
  - {collective: scatter, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..63, bytes: 16..16G, points: 122, error: 0.426}
  - {collective: sendrecv, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 1..8, bytes: 2..16G, points: 134, error: 0.237}
  - {collective: allgather, algo: ce, proto: simple, nodes: 1, ranks: 8, ctas: 64, bytes: 128M..4G, points: 10, error: 0.0276}
