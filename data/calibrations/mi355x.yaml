# Written by scripts/calibrate.
calibration:
  sdma.rate: {value: 60.9278, unit: GB/s, basis: fitted, low: 60, high: 61.9, source: "ROCm/mori, CCO benchmarks"}
  link.efficiency: {value: 0.736784, unit: ratio, basis: fitted, low: 0.677, high: 0.801, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  nic.peak: {value: 55.328, unit: GB/s, basis: fitted, low: 52.7, high: 58.1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch: {value: 2.30031, unit: us, basis: assumed, low: 1.27, high: 4.15, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch_net: {value: 1.89417, unit: us, basis: assumed, low: 0.64, high: 5.61, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.local: {value: 0.501607, unit: ratio, basis: assumed, low: 0.318, high: 0.791, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.setup: {value: 3.85117, unit: us, basis: fitted, low: 2.63, high: 5.64, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.ramp: {value: 1.74512, unit: us, basis: fitted, low: 1.48, high: 2.05, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.step: {value: 0.582428, unit: us, basis: fitted, low: 0.53, high: 0.64, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.round: {value: 0.541758, unit: us, basis: fitted, low: 0.525, high: 0.559, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.hop: {value: 0.464453, unit: us, basis: fitted, low: 0.332, high: 0.65, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.reduce: {value: 0.249749, unit: ratio, basis: assumed, low: 0.194, high: 0.321, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.tail: {value: 0.111622, unit: ratio, basis: fitted, low: 0.0824, high: 0.151, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.crowd: {value: 0.301067, unit: ratio, basis: fitted, low: 0.278, high: 0.326, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.wire: {value: 0.858055, unit: ratio, basis: assumed, low: 0.764, high: 0.964, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.knee: {value: 0.158339, unit: ratio, basis: fitted, low: 0.135, high: 0.185, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.line: {value: 0.630917, unit: ratio, basis: fitted, low: 0.512, high: 0.777, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_round: {value: 1.10971, unit: ratio, basis: fitted, low: 1.09, high: 1.13, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_crowd: {value: 0.069283, unit: ratio, basis: fitted, low: 0.0473, high: 0.101, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_round: {value: 1.20616, unit: ratio, basis: fitted, low: 1.19, high: 1.23, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_crowd: {value: 0.0415557, unit: ratio, basis: fitted, low: 0.0249, high: 0.0694, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_latency: {value: 5.57874, unit: us, basis: fitted, low: 4.66, high: 6.68, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_gap: {value: 0.560092, unit: us, basis: fitted, low: 0.459, high: 0.683, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_message: {value: 1.11503, unit: us, basis: fitted, low: 1.08, high: 1.15, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_wire: {value: 6.21998, unit: ratio, basis: fitted, low: 5.9, high: 6.56, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_knee: {value: 1, unit: ratio, basis: assumed, low: 0.276, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.setup: {value: 3.21565, unit: us, basis: assumed, low: 1.33, high: 7.79, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.ramp: {value: 7.7388, unit: us, basis: fitted, low: 6.47, high: 9.25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.step: {value: 0.417002, unit: us, basis: fitted, low: 0.264, high: 0.659, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.round: {value: 0.595229, unit: us, basis: fitted, low: 0.348, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.hop: {value: 1.38595, unit: us, basis: fitted, low: 1.03, high: 1.86, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.reduce: {value: 0.261525, unit: ratio, basis: assumed, low: 0.169, high: 0.405, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.tail: {value: 0.157804, unit: ratio, basis: fitted, low: 0.0894, high: 0.278, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.wire: {value: 1.11272, unit: ratio, basis: fitted, low: 1.02, high: 1.22, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.knee: {value: 0.256114, unit: ratio, basis: fitted, low: 0.222, high: 0.295, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_round: {value: 0.913365, unit: ratio, basis: assumed, low: 0.535, high: 1.56, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_crowd: {value: 0.187937, unit: ratio, basis: fitted, low: 0.168, high: 0.211, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_latency: {value: 5.4265, unit: us, basis: fitted, low: 3.31, high: 8.9, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_gap: {value: 0.823736, unit: us, basis: fitted, low: 0.687, high: 0.988, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_message: {value: 0.959466, unit: us, basis: fitted, low: 0.934, high: 0.986, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.93, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_knee: {value: 0.158128, unit: ratio, basis: fitted, low: 0.108, high: 0.232, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.setup: {value: 5.23428, unit: us, basis: fitted, low: 3.81, high: 7.19, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.ramp: {value: 3.82739, unit: us, basis: fitted, low: 3.44, high: 4.26, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.step: {value: 1.08713, unit: us, basis: fitted, low: 0.819, high: 1.44, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.round: {value: 0.53367, unit: us, basis: fitted, low: 0.51, high: 0.559, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.hop: {value: 1.71806, unit: us, basis: fitted, low: 1.64, high: 1.8, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.reduce: {value: 0.239781, unit: ratio, basis: assumed, low: 0.157, high: 0.367, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.tail: {value: 0.207346, unit: ratio, basis: fitted, low: 0.157, high: 0.275, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.crowd: {value: 0.21875, unit: ratio, basis: fitted, low: 0.19, high: 0.252, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.wire: {value: 0.920209, unit: ratio, basis: fitted, low: 0.845, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.knee: {value: 0.0869702, unit: ratio, basis: fitted, low: 0.0643, high: 0.118, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.line: {value: 1.29737, unit: ratio, basis: fitted, low: 1.14, high: 1.47, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_round: {value: 1.03139, unit: ratio, basis: fitted, low: 1.01, high: 1.06, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_crowd: {value: 0.0581497, unit: ratio, basis: fitted, low: 0.0371, high: 0.0911, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_round: {value: 0.696879, unit: ratio, basis: fitted, low: 0.681, high: 0.714, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_crowd: {value: 0.145945, unit: ratio, basis: fitted, low: 0.12, high: 0.178, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_latency: {value: 38.1375, unit: us, basis: fitted, low: 37.4, high: 38.8, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_gap: {value: 5.40286, unit: us, basis: fitted, low: 5.17, high: 5.65, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_message: {value: 1.70396, unit: us, basis: fitted, low: 1.64, high: 1.77, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.91, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_knee: {value: 0.45264, unit: ratio, basis: fitted, low: 0.405, high: 0.505, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.setup: {value: 2.48977, unit: us, basis: assumed, low: 1.16, high: 5.36, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.ramp: {value: 3.48198, unit: us, basis: fitted, low: 3.14, high: 3.86, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.step: {value: 0.0839973, unit: us, basis: assumed, low: 0.0181, high: 0.389, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.round: {value: 0.683528, unit: us, basis: fitted, low: 0.666, high: 0.702, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.hop: {value: 0.162443, unit: us, basis: assumed, low: 0.069, high: 0.383, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.reduce: {value: 0.156388, unit: ratio, basis: assumed, low: 0.118, high: 0.207, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.fan: {value: 0.0906226, unit: ratio, basis: assumed, low: 0.0459, high: 0.179, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.crowd: {value: 0.181509, unit: ratio, basis: fitted, low: 0.162, high: 0.203, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.wire: {value: 1.05466, unit: ratio, basis: assumed, low: 0.9, high: 1.24, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.knee: {value: 0.204145, unit: ratio, basis: fitted, low: 0.157, high: 0.266, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_round: {value: 0.988856, unit: ratio, basis: fitted, low: 0.949, high: 1.03, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_crowd: {value: 0.039748, unit: ratio, basis: fitted, low: 0.0263, high: 0.0602, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_latency: {value: 7.65619, unit: us, basis: fitted, low: 6.63, high: 8.84, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_gap: {value: 0.142764, unit: us, basis: assumed, low: 0.0194, high: 1.05, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_message: {value: 0.146855, unit: us, basis: assumed, low: 0.0201, high: 1.07, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_wire: {value: 9.50583, unit: ratio, basis: fitted, low: 8.82, high: 10.2, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_knee: {value: 0.380819, unit: ratio, basis: assumed, low: 0.135, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.setup: {value: 3.97358, unit: us, basis: assumed, low: 1.61, high: 9.81, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.ramp: {value: 2.44266, unit: us, basis: fitted, low: 1.86, high: 3.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.step: {value: 0.099482, unit: us, basis: assumed, low: 0.0302, high: 0.327, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.round: {value: 0.607763, unit: us, basis: fitted, low: 0.356, high: 1.04, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.hop: {value: 0.590402, unit: us, basis: assumed, low: 0.248, high: 1.41, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.reduce: {value: 0.24437, unit: ratio, basis: assumed, low: 0.165, high: 0.363, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.fan: {value: 0.109748, unit: ratio, basis: assumed, low: 0.0522, high: 0.231, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.tail: {value: 0.634883, unit: ratio, basis: fitted, low: 0.461, high: 0.875, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.wire: {value: 1.24091, unit: ratio, basis: fitted, low: 1.13, high: 1.36, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.knee: {value: 0.21833, unit: ratio, basis: fitted, low: 0.182, high: 0.261, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_round: {value: 0.955963, unit: ratio, basis: assumed, low: 0.562, high: 1.63, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_crowd: {value: 0.0693867, unit: ratio, basis: fitted, low: 0.0507, high: 0.095, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_latency: {value: 7.38692, unit: us, basis: fitted, low: 4.28, high: 12.7, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_gap: {value: 1.02081, unit: us, basis: fitted, low: 0.487, high: 2.14, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_message: {value: 0.631631, unit: us, basis: fitted, low: 0.401, high: 0.994, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_wire: {value: 1.02908, unit: ratio, basis: assumed, low: 1, high: 2.52, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_knee: {value: 0.28449, unit: ratio, basis: assumed, low: 0.104, high: 0.775, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.setup: {value: 3.98609, unit: us, basis: assumed, low: 1.6, high: 9.9, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.ramp: {value: 2.21955, unit: us, basis: fitted, low: 1.45, high: 3.39, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.step: {value: 2.19671, unit: us, basis: fitted, low: 2.1, high: 2.3, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.round: {value: 0.42917, unit: us, basis: fitted, low: 0.251, high: 0.735, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.hop: {value: 1.53306, unit: us, basis: assumed, low: 0.657, high: 3.57, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.reduce: {value: 0.268545, unit: ratio, basis: assumed, low: 0.199, high: 0.362, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.fan: {value: 0.108041, unit: ratio, basis: assumed, low: 0.054, high: 0.216, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.tail: {value: 0.216956, unit: ratio, basis: assumed, low: 0.0964, high: 0.488, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.wire: {value: 0.943377, unit: ratio, basis: fitted, low: 0.864, high: 1.03, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.knee: {value: 0.18042, unit: ratio, basis: fitted, low: 0.147, high: 0.221, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_round: {value: 0.90451, unit: ratio, basis: assumed, low: 0.529, high: 1.55, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_crowd: {value: 0.0742117, unit: ratio, basis: fitted, low: 0.0539, high: 0.102, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_latency: {value: 11.3268, unit: us, basis: fitted, low: 5.14, high: 25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_gap: {value: 2.24755, unit: us, basis: assumed, low: 0.808, high: 6.25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_message: {value: 0.416922, unit: us, basis: assumed, low: 0.156, high: 1.11, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_wire: {value: 1.0014, unit: ratio, basis: assumed, low: 1, high: 2.72, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_knee: {value: 0.301144, unit: ratio, basis: assumed, low: 0.107, high: 0.85, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  direct.setup: {value: 3.83816, unit: us, basis: assumed, low: 1.86, high: 7.93, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.ramp: {value: 2.02891, unit: us, basis: assumed, low: 0.663, high: 6.21, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.step: {value: 0.966475, unit: us, basis: assumed, low: 0.357, high: 2.62, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.round: {value: 0.610889, unit: us, basis: assumed, low: 0.224, high: 1.67, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.hop: {value: 1.43653, unit: us, basis: assumed, low: 0.582, high: 3.55, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.tail: {value: 0.153663, unit: ratio, basis: assumed, low: 0.053, high: 0.446, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.crowd: {value: 0.100239, unit: ratio, basis: assumed, low: 0.0219, high: 0.459, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.wire: {value: 1.04031, unit: ratio, basis: assumed, low: 0.88, high: 1.23, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.knee: {value: 0.124579, unit: ratio, basis: assumed, low: 0.043, high: 0.361, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.setup: {value: 0.551749, unit: us, basis: assumed, low: 0.228, high: 1.34, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.ramp: {value: 0.328853, unit: us, basis: assumed, low: 0.101, high: 1.07, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.step: {value: 0.104518, unit: us, basis: assumed, low: 0.0362, high: 0.302, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.round: {value: 0.224773, unit: us, basis: assumed, low: 0.109, high: 0.464, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.hop: {value: 0.893004, unit: us, basis: fitted, low: 0.569, high: 1.4, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.reduce: {value: 0.0991267, unit: ratio, basis: assumed, low: 0.0628, high: 0.156, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.fan: {value: 0.282624, unit: ratio, basis: assumed, low: 0.136, high: 0.587, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.tail: {value: 0.158193, unit: ratio, basis: assumed, low: 0.0548, high: 0.456, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.crowd: {value: 0.0906054, unit: ratio, basis: assumed, low: 0.0198, high: 0.414, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.wire: {value: 0.906854, unit: ratio, basis: assumed, low: 0.777, high: 1.06, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.knee: {value: 0.108291, unit: ratio, basis: assumed, low: 0.0375, high: 0.313, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 180, error: 0.0228}
  - {collective: allreduce, algo: ring, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0585}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.098}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.122}
  - {collective: allreduce, algo: ring, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0415}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 191, error: 0.0331}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0621}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 54..56, bytes: 16M..512M, points: 6, error: 0.0422}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0625}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 8..56, bytes: 128K..512M, points: 13, error: 0.186}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 187, error: 0.0617}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0669}
  - {collective: allreduce, algo: tree, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0479}
  - {collective: allreduce, algo: tree, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0432}
  - {collective: allgather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..8M, points: 13, error: 0.49}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..1M, points: 3, error: 0.435}
  - {collective: allgather, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.257}
  - {collective: reducescatter, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.266}
  - {collective: alltoall, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.324}
  - {collective: allreduce, algo: dda-twoshot, proto: simple, nodes: 1, ranks: 8, ctas: 24, bytes: 512K..128M, points: 9, error: 0.226}
  - {collective: allreduce, algo: dda-oneshot, proto: simple, nodes: 1, ranks: 8, ctas: 1..22, bytes: 1K..256K, points: 4, error: 0.249}
