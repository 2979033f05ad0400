# Written by scripts/calibrate.
calibration:
  sdma.rate: {value: 60.9278, unit: GB/s, basis: fitted, low: 60, high: 61.9, source: "ROCm/mori, CCO benchmarks"}
  link.efficiency: {value: 0.761089, unit: ratio, basis: fitted, low: 0.701, high: 0.827, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  nic.peak: {value: 54.8946, unit: GB/s, basis: fitted, low: 52.5, high: 57.3, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch: {value: 2.56204, unit: us, basis: assumed, low: 1.46, high: 4.49, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch_net: {value: 1.63799, unit: us, basis: assumed, low: 0.483, high: 5.55, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.local: {value: 0.501655, unit: ratio, basis: assumed, low: 0.318, high: 0.791, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.setup: {value: 3.6645, unit: us, basis: fitted, low: 2.42, high: 5.55, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.ramp: {value: 2.16503, unit: us, basis: fitted, low: 1.85, high: 2.53, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.step: {value: 0.544705, unit: us, basis: fitted, low: 0.494, high: 0.601, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.round: {value: 0.546353, unit: us, basis: fitted, low: 0.529, high: 0.564, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.hop: {value: 0.43788, unit: us, basis: fitted, low: 0.294, high: 0.651, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.reduce: {value: 0.250206, unit: ratio, basis: assumed, low: 0.194, high: 0.323, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.tail: {value: 0.112611, unit: ratio, basis: fitted, low: 0.0842, high: 0.151, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.crowd: {value: 0.296272, unit: ratio, basis: fitted, low: 0.274, high: 0.32, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.wire: {value: 0.915744, unit: ratio, basis: assumed, low: 0.821, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.knee: {value: 0.144822, unit: ratio, basis: fitted, low: 0.111, high: 0.189, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.line: {value: 0.620482, unit: ratio, basis: fitted, low: 0.487, high: 0.791, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_round: {value: 1.10949, unit: ratio, basis: fitted, low: 1.09, high: 1.13, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_crowd: {value: 0.0692441, unit: ratio, basis: fitted, low: 0.0479, high: 0.1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_round: {value: 0.977809, unit: ratio, basis: fitted, low: 0.957, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_crowd: {value: 0.0513641, unit: ratio, basis: fitted, low: 0.0335, high: 0.0788, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_latency: {value: 6.07347, unit: us, basis: fitted, low: 5.58, high: 6.61, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_gap: {value: 0.382477, unit: us, basis: fitted, low: 0.292, high: 0.502, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_message: {value: 1.17489, unit: us, basis: fitted, low: 1.14, high: 1.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_wire: {value: 6.17458, unit: ratio, basis: fitted, low: 5.89, high: 6.48, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_knee: {value: 1, unit: ratio, basis: assumed, low: 0.276, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.setup: {value: 3.26302, unit: us, basis: assumed, low: 1.36, high: 7.85, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.ramp: {value: 3.96981, unit: us, basis: fitted, low: 2.92, high: 5.39, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.step: {value: 0.32644, unit: us, basis: assumed, low: 0.119, high: 0.897, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.round: {value: 0.587097, unit: us, basis: fitted, low: 0.343, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.hop: {value: 1.97587, unit: us, basis: fitted, low: 1.68, high: 2.32, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.reduce: {value: 0.253119, unit: ratio, basis: assumed, low: 0.165, high: 0.388, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.tail: {value: 0.178897, unit: ratio, basis: fitted, low: 0.111, high: 0.289, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.wire: {value: 1.03373, unit: ratio, basis: assumed, low: 0.917, high: 1.17, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.knee: {value: 0.214489, unit: ratio, basis: fitted, low: 0.171, high: 0.269, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_round: {value: 0.905971, unit: ratio, basis: assumed, low: 0.53, high: 1.55, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_crowd: {value: 0.188643, unit: ratio, basis: fitted, low: 0.169, high: 0.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_latency: {value: 1.82448, unit: us, basis: assumed, low: 0.532, high: 6.26, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_gap: {value: 1.05742, unit: us, basis: fitted, low: 0.924, high: 1.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_message: {value: 0.962662, unit: us, basis: fitted, low: 0.938, high: 0.988, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_wire: {value: 1.03321, unit: ratio, basis: fitted, low: 1, high: 1.16, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_knee: {value: 0.273457, unit: ratio, basis: fitted, low: 0.207, high: 0.361, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.setup: {value: 5.20732, unit: us, basis: fitted, low: 3.74, high: 7.25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.ramp: {value: 3.8844, unit: us, basis: fitted, low: 3.53, high: 4.28, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.step: {value: 1.05376, unit: us, basis: fitted, low: 0.801, high: 1.39, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.round: {value: 0.531152, unit: us, basis: fitted, low: 0.507, high: 0.556, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.hop: {value: 1.69024, unit: us, basis: fitted, low: 1.61, high: 1.77, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.reduce: {value: 0.243269, unit: ratio, basis: assumed, low: 0.16, high: 0.37, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.tail: {value: 0.175332, unit: ratio, basis: fitted, low: 0.129, high: 0.239, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.crowd: {value: 0.22449, unit: ratio, basis: fitted, low: 0.197, high: 0.256, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.wire: {value: 0.952906, unit: ratio, basis: fitted, low: 0.877, high: 1.04, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.knee: {value: 0.084678, unit: ratio, basis: fitted, low: 0.0628, high: 0.114, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.line: {value: 1.33816, unit: ratio, basis: fitted, low: 1.2, high: 1.5, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_round: {value: 1.03493, unit: ratio, basis: fitted, low: 1.01, high: 1.06, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_crowd: {value: 0.0589127, unit: ratio, basis: fitted, low: 0.0388, high: 0.0895, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_round: {value: 0.705913, unit: ratio, basis: fitted, low: 0.69, high: 0.722, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_crowd: {value: 0.145749, unit: ratio, basis: fitted, low: 0.121, high: 0.176, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_latency: {value: 36.2666, unit: us, basis: fitted, low: 35.3, high: 37.3, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_gap: {value: 5.85501, unit: us, basis: fitted, low: 5.75, high: 5.96, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_message: {value: 1.59809, unit: us, basis: fitted, low: 1.56, high: 1.64, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.91, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_knee: {value: 0.465598, unit: ratio, basis: fitted, low: 0.423, high: 0.513, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.setup: {value: 2.91705, unit: us, basis: assumed, low: 1.39, high: 6.12, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.ramp: {value: 2.02463, unit: us, basis: fitted, low: 1.59, high: 2.58, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.step: {value: 0.0942308, unit: us, basis: assumed, low: 0.024, high: 0.37, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.round: {value: 0.665909, unit: us, basis: fitted, low: 0.644, high: 0.689, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.hop: {value: 0.198992, unit: us, basis: assumed, low: 0.0897, high: 0.441, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.reduce: {value: 0.20352, unit: ratio, basis: assumed, low: 0.148, high: 0.279, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.fan: {value: 0.120574, unit: ratio, basis: assumed, low: 0.0604, high: 0.241, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.crowd: {value: 0.186208, unit: ratio, basis: fitted, low: 0.168, high: 0.206, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.wire: {value: 1.06894, unit: ratio, basis: assumed, low: 0.917, high: 1.25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.knee: {value: 0.206164, unit: ratio, basis: fitted, low: 0.162, high: 0.262, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_round: {value: 0.962165, unit: ratio, basis: fitted, low: 0.915, high: 1.01, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_crowd: {value: 0.0399481, unit: ratio, basis: fitted, low: 0.0272, high: 0.0586, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_latency: {value: 6.76179, unit: us, basis: fitted, low: 5.8, high: 7.89, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_gap: {value: 0.140611, unit: us, basis: assumed, low: 0.0193, high: 1.03, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_message: {value: 0.168463, unit: us, basis: assumed, low: 0.0296, high: 0.959, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_wire: {value: 9.16644, unit: ratio, basis: fitted, low: 8.45, high: 9.94, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_knee: {value: 0.404683, unit: ratio, basis: assumed, low: 0.146, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.setup: {value: 3.9732, unit: us, basis: assumed, low: 1.61, high: 9.81, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.ramp: {value: 1.65227, unit: us, basis: fitted, low: 1.15, high: 2.38, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.step: {value: 0.0964612, unit: us, basis: assumed, low: 0.0308, high: 0.302, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.round: {value: 0.595361, unit: us, basis: fitted, low: 0.349, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.hop: {value: 0.492221, unit: us, basis: assumed, low: 0.178, high: 1.36, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.reduce: {value: 0.263612, unit: ratio, basis: assumed, low: 0.17, high: 0.409, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.fan: {value: 0.0955555, unit: ratio, basis: assumed, low: 0.0448, high: 0.204, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.tail: {value: 0.386013, unit: ratio, basis: fitted, low: 0.245, high: 0.609, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.wire: {value: 1.19426, unit: ratio, basis: fitted, low: 1.09, high: 1.31, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.knee: {value: 0.257674, unit: ratio, basis: fitted, low: 0.215, high: 0.309, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_round: {value: 0.948961, unit: ratio, basis: assumed, low: 0.558, high: 1.61, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_crowd: {value: 0.071647, unit: ratio, basis: fitted, low: 0.0524, high: 0.0979, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_latency: {value: 7.49653, unit: us, basis: fitted, low: 4.36, high: 12.9, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_gap: {value: 0.579008, unit: us, basis: assumed, low: 0.18, high: 1.86, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_message: {value: 0.543663, unit: us, basis: fitted, low: 0.344, high: 0.858, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.93, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_knee: {value: 0.284776, unit: ratio, basis: assumed, low: 0.116, high: 0.702, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.setup: {value: 3.97679, unit: us, basis: assumed, low: 1.6, high: 9.88, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.ramp: {value: 1.68388, unit: us, basis: fitted, low: 1.01, high: 2.82, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.step: {value: 2.03563, unit: us, basis: fitted, low: 1.95, high: 2.13, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.round: {value: 0.43465, unit: us, basis: fitted, low: 0.253, high: 0.746, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.hop: {value: 1.44507, unit: us, basis: assumed, low: 0.587, high: 3.56, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.reduce: {value: 0.259613, unit: ratio, basis: assumed, low: 0.166, high: 0.405, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.fan: {value: 0.0958924, unit: ratio, basis: assumed, low: 0.0449, high: 0.205, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.tail: {value: 0.18274, unit: ratio, basis: assumed, low: 0.0819, high: 0.408, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.wire: {value: 0.925603, unit: ratio, basis: fitted, low: 0.847, high: 1.01, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.knee: {value: 0.164371, unit: ratio, basis: fitted, low: 0.126, high: 0.214, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_round: {value: 0.901397, unit: ratio, basis: assumed, low: 0.527, high: 1.54, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_crowd: {value: 0.0751897, unit: ratio, basis: fitted, low: 0.0559, high: 0.101, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_latency: {value: 11.0357, unit: us, basis: assumed, low: 4.76, high: 25.6, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_gap: {value: 2.80551, unit: us, basis: fitted, low: 1.54, high: 5.11, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_message: {value: 0.23494, unit: us, basis: assumed, low: 0.0494, high: 1.12, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_wire: {value: 1.00107, unit: ratio, basis: assumed, low: 1, high: 2.74, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_knee: {value: 0.261719, unit: ratio, basis: assumed, low: 0.089, high: 0.769, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  direct.setup: {value: 3.67611, unit: us, basis: assumed, low: 1.77, high: 7.64, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.ramp: {value: 2.13876, unit: us, basis: assumed, low: 0.707, high: 6.47, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.step: {value: 0.941809, unit: us, basis: assumed, low: 0.348, high: 2.55, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.round: {value: 0.630136, unit: us, basis: assumed, low: 0.236, high: 1.68, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.hop: {value: 1.3751, unit: us, basis: assumed, low: 0.554, high: 3.41, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.tail: {value: 0.157132, unit: ratio, basis: assumed, low: 0.0542, high: 0.456, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.crowd: {value: 0.100655, unit: ratio, basis: assumed, low: 0.022, high: 0.461, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.wire: {value: 1.05814, unit: ratio, basis: assumed, low: 0.898, high: 1.25, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.knee: {value: 0.127248, unit: ratio, basis: assumed, low: 0.044, high: 0.368, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.setup: {value: 0.580626, unit: us, basis: assumed, low: 0.239, high: 1.41, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.ramp: {value: 0.318924, unit: us, basis: assumed, low: 0.0969, high: 1.05, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.step: {value: 0.104749, unit: us, basis: assumed, low: 0.0362, high: 0.303, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.round: {value: 0.241098, unit: us, basis: assumed, low: 0.122, high: 0.478, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.hop: {value: 0.931163, unit: us, basis: fitted, low: 0.591, high: 1.47, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.reduce: {value: 0.0981032, unit: ratio, basis: assumed, low: 0.0622, high: 0.155, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.fan: {value: 0.264942, unit: ratio, basis: assumed, low: 0.126, high: 0.557, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.tail: {value: 0.160003, unit: ratio, basis: assumed, low: 0.0554, high: 0.462, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.crowd: {value: 0.0934946, unit: ratio, basis: assumed, low: 0.0205, high: 0.426, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.wire: {value: 0.916069, unit: ratio, basis: assumed, low: 0.778, high: 1.08, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.knee: {value: 0.110653, unit: ratio, basis: assumed, low: 0.0384, high: 0.319, source: "ROCm/rocm-systems pull request 10072; ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 180, error: 0.023}
  - {collective: allreduce, algo: ring, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0662}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.102}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.122}
  - {collective: allreduce, algo: ring, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0474}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 191, error: 0.0311}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0669}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 54..56, bytes: 16M..512M, points: 6, error: 0.0429}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0634}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 8..56, bytes: 128K..512M, points: 13, error: 0.184}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 187, error: 0.067}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0692}
  - {collective: allreduce, algo: tree, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0512}
  - {collective: allreduce, algo: tree, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0589}
  - {collective: allgather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..8M, points: 13, error: 0.418}
  - {collective: allgather, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.279}
  - {collective: reducescatter, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.276}
  - {collective: alltoall, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.317}
  - {collective: allreduce, algo: dda-twoshot, proto: simple, nodes: 1, ranks: 8, ctas: 24, bytes: 512K..128M, points: 9, error: 0.246}
  - {collective: allreduce, algo: dda-oneshot, proto: simple, nodes: 1, ranks: 8, ctas: 1..22, bytes: 1K..256K, points: 4, error: 0.255}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..1M, points: 3, error: 0.308}
