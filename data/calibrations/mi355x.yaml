# Written by scripts/calibrate.
calibration:
  sdma.rate: {value: 60.9278, unit: GB/s, basis: fitted, low: 60, high: 61.9, source: "ROCm/mori, CCO benchmarks"}
  link.efficiency: {value: 0.767003, unit: ratio, basis: fitted, low: 0.706, high: 0.833, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  nic.peak: {value: 54.5223, unit: GB/s, basis: fitted, low: 52.3, high: 56.9, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch: {value: 2.32988, unit: us, basis: assumed, low: 1.3, high: 4.19, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch_net: {value: 1.64921, unit: us, basis: assumed, low: 0.487, high: 5.59, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.local: {value: 0.501212, unit: ratio, basis: assumed, low: 0.318, high: 0.79, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.setup: {value: 3.9761, unit: us, basis: fitted, low: 2.75, high: 5.75, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.ramp: {value: 1.7554, unit: us, basis: fitted, low: 1.51, high: 2.05, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.step: {value: 0.564822, unit: us, basis: fitted, low: 0.514, high: 0.62, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.round: {value: 0.542526, unit: us, basis: fitted, low: 0.525, high: 0.561, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.hop: {value: 0.42257, unit: us, basis: fitted, low: 0.285, high: 0.627, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.reduce: {value: 0.255555, unit: ratio, basis: assumed, low: 0.198, high: 0.33, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.tail: {value: 0.100736, unit: ratio, basis: fitted, low: 0.0728, high: 0.139, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.crowd: {value: 0.301372, unit: ratio, basis: fitted, low: 0.279, high: 0.326, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.wire: {value: 0.923087, unit: ratio, basis: assumed, low: 0.828, high: 1.03, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.knee: {value: 0.141282, unit: ratio, basis: fitted, low: 0.107, high: 0.186, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.line: {value: 0.6314, unit: ratio, basis: fitted, low: 0.504, high: 0.79, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_round: {value: 1.11267, unit: ratio, basis: fitted, low: 1.09, high: 1.14, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_crowd: {value: 0.067645, unit: ratio, basis: fitted, low: 0.0463, high: 0.0989, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_round: {value: 0.979366, unit: ratio, basis: fitted, low: 0.958, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_crowd: {value: 0.0526164, unit: ratio, basis: fitted, low: 0.0344, high: 0.0805, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_latency: {value: 6.03108, unit: us, basis: fitted, low: 5.53, high: 6.57, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_gap: {value: 0.39819, unit: us, basis: fitted, low: 0.306, high: 0.518, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_message: {value: 1.17204, unit: us, basis: fitted, low: 1.14, high: 1.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_wire: {value: 6.14022, unit: ratio, basis: fitted, low: 5.86, high: 6.44, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_knee: {value: 1, unit: ratio, basis: assumed, low: 0.277, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.setup: {value: 3.33233, unit: us, basis: assumed, low: 1.39, high: 7.97, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.ramp: {value: 5.81969, unit: us, basis: fitted, low: 4.55, high: 7.45, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.step: {value: 0.332501, unit: us, basis: assumed, low: 0.123, high: 0.897, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.round: {value: 0.54242, unit: us, basis: fitted, low: 0.318, high: 0.926, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.hop: {value: 1.98614, unit: us, basis: fitted, low: 1.69, high: 2.34, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.reduce: {value: 0.24707, unit: ratio, basis: assumed, low: 0.16, high: 0.38, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.tail: {value: 0.1593, unit: ratio, basis: fitted, low: 0.0961, high: 0.264, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.wire: {value: 1.05147, unit: ratio, basis: assumed, low: 0.933, high: 1.18, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.knee: {value: 0.213234, unit: ratio, basis: fitted, low: 0.17, high: 0.267, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_round: {value: 0.98469, unit: ratio, basis: assumed, low: 0.577, high: 1.68, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_crowd: {value: 0.184537, unit: ratio, basis: fitted, low: 0.165, high: 0.207, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_latency: {value: 1.69585, unit: us, basis: assumed, low: 0.441, high: 6.52, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_gap: {value: 0.990181, unit: us, basis: fitted, low: 0.853, high: 1.15, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_message: {value: 0.966222, unit: us, basis: fitted, low: 0.941, high: 0.992, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_wire: {value: 1.02895, unit: ratio, basis: fitted, low: 1, high: 1.16, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_knee: {value: 0.258747, unit: ratio, basis: fitted, low: 0.192, high: 0.349, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.setup: {value: 5.03603, unit: us, basis: fitted, low: 3.64, high: 6.98, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.ramp: {value: 3.86745, unit: us, basis: fitted, low: 3.5, high: 4.28, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.step: {value: 1.16303, unit: us, basis: fitted, low: 0.902, high: 1.5, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.round: {value: 0.533854, unit: us, basis: fitted, low: 0.51, high: 0.559, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.hop: {value: 1.7206, unit: us, basis: fitted, low: 1.65, high: 1.8, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.reduce: {value: 0.239989, unit: ratio, basis: assumed, low: 0.157, high: 0.366, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.tail: {value: 0.201594, unit: ratio, basis: fitted, low: 0.153, high: 0.265, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.crowd: {value: 0.218606, unit: ratio, basis: fitted, low: 0.191, high: 0.25, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.wire: {value: 0.959073, unit: ratio, basis: fitted, low: 0.883, high: 1.04, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.knee: {value: 0.0828258, unit: ratio, basis: fitted, low: 0.0609, high: 0.113, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.line: {value: 1.2455, unit: ratio, basis: fitted, low: 1.09, high: 1.42, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_round: {value: 1.02985, unit: ratio, basis: fitted, low: 1.01, high: 1.05, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_crowd: {value: 0.0602535, unit: ratio, basis: fitted, low: 0.0398, high: 0.0913, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_round: {value: 0.709245, unit: ratio, basis: fitted, low: 0.693, high: 0.726, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_crowd: {value: 0.109354, unit: ratio, basis: fitted, low: 0.0841, high: 0.142, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_latency: {value: 38.1174, unit: us, basis: fitted, low: 37.5, high: 38.8, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_gap: {value: 5.41823, unit: us, basis: fitted, low: 5.2, high: 5.65, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_message: {value: 1.70191, unit: us, basis: fitted, low: 1.64, high: 1.77, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.91, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_knee: {value: 0.449863, unit: ratio, basis: fitted, low: 0.406, high: 0.499, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.setup: {value: 2.42455, unit: us, basis: assumed, low: 1.12, high: 5.26, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.ramp: {value: 3.43209, unit: us, basis: fitted, low: 3.11, high: 3.79, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.step: {value: 0.101486, unit: us, basis: assumed, low: 0.0267, high: 0.386, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.round: {value: 0.664063, unit: us, basis: fitted, low: 0.642, high: 0.687, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.hop: {value: 0.158282, unit: us, basis: assumed, low: 0.0666, high: 0.376, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.reduce: {value: 0.211201, unit: ratio, basis: assumed, low: 0.155, high: 0.288, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.fan: {value: 0.115681, unit: ratio, basis: assumed, low: 0.0577, high: 0.232, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.crowd: {value: 0.184198, unit: ratio, basis: fitted, low: 0.166, high: 0.204, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.wire: {value: 1.04522, unit: ratio, basis: assumed, low: 0.897, high: 1.22, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.knee: {value: 0.211175, unit: ratio, basis: fitted, low: 0.168, high: 0.266, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_round: {value: 0.959903, unit: ratio, basis: fitted, low: 0.914, high: 1.01, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_crowd: {value: 0.0400242, unit: ratio, basis: fitted, low: 0.0272, high: 0.059, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_latency: {value: 7.02999, unit: us, basis: fitted, low: 6.05, high: 8.17, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_gap: {value: 0.165268, unit: us, basis: assumed, low: 0.0274, high: 0.998, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_message: {value: 0.180428, unit: us, basis: assumed, low: 0.0379, high: 0.858, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_wire: {value: 8.96216, unit: ratio, basis: fitted, low: 8.24, high: 9.75, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_knee: {value: 0.436859, unit: ratio, basis: assumed, low: 0.163, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.setup: {value: 3.98546, unit: us, basis: assumed, low: 1.61, high: 9.84, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.ramp: {value: 2.24491, unit: us, basis: fitted, low: 1.68, high: 2.99, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.step: {value: 0.0946337, unit: us, basis: assumed, low: 0.03, high: 0.299, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.round: {value: 0.596411, unit: us, basis: fitted, low: 0.349, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.hop: {value: 0.495771, unit: us, basis: assumed, low: 0.179, high: 1.37, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.reduce: {value: 0.260997, unit: ratio, basis: assumed, low: 0.167, high: 0.409, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.fan: {value: 0.096247, unit: ratio, basis: assumed, low: 0.045, high: 0.206, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.tail: {value: 0.40643, unit: ratio, basis: fitted, low: 0.263, high: 0.628, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.wire: {value: 1.1878, unit: ratio, basis: fitted, low: 1.08, high: 1.31, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.knee: {value: 0.267335, unit: ratio, basis: fitted, low: 0.223, high: 0.321, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_round: {value: 0.949498, unit: ratio, basis: assumed, low: 0.558, high: 1.61, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_crowd: {value: 0.0682979, unit: ratio, basis: fitted, low: 0.0491, high: 0.0949, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_latency: {value: 7.72559, unit: us, basis: fitted, low: 4.55, high: 13.1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_gap: {value: 0.479984, unit: us, basis: assumed, low: 0.182, high: 1.27, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_message: {value: 0.448977, unit: us, basis: fitted, low: 0.236, high: 0.853, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.94, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_knee: {value: 0.274603, unit: ratio, basis: assumed, low: 0.113, high: 0.665, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.setup: {value: 3.98436, unit: us, basis: assumed, low: 1.6, high: 9.9, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.ramp: {value: 1.70932, unit: us, basis: fitted, low: 1.01, high: 2.89, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.step: {value: 2.03566, unit: us, basis: fitted, low: 1.95, high: 2.13, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.round: {value: 0.435, unit: us, basis: fitted, low: 0.253, high: 0.747, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.hop: {value: 1.45871, unit: us, basis: assumed, low: 0.591, high: 3.6, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.reduce: {value: 0.257407, unit: ratio, basis: assumed, low: 0.165, high: 0.401, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.fan: {value: 0.09652, unit: ratio, basis: assumed, low: 0.0452, high: 0.206, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.tail: {value: 0.188198, unit: ratio, basis: assumed, low: 0.0867, high: 0.408, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.wire: {value: 0.94125, unit: ratio, basis: fitted, low: 0.862, high: 1.03, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.knee: {value: 0.152842, unit: ratio, basis: fitted, low: 0.115, high: 0.203, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_round: {value: 0.902546, unit: ratio, basis: assumed, low: 0.528, high: 1.54, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_crowd: {value: 0.0770382, unit: ratio, basis: fitted, low: 0.0575, high: 0.103, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_latency: {value: 11.274, unit: us, basis: assumed, low: 4.89, high: 26, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_gap: {value: 2.5149, unit: us, basis: fitted, low: 1.16, high: 5.46, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_message: {value: 0.310614, unit: us, basis: assumed, low: 0.084, high: 1.15, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.91, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_knee: {value: 0.278217, unit: ratio, basis: assumed, low: 0.0962, high: 0.804, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  direct.setup: {value: 3.85546, unit: us, basis: assumed, low: 1.86, high: 7.98, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.ramp: {value: 2.04861, unit: us, basis: assumed, low: 0.671, high: 6.26, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.step: {value: 0.968027, unit: us, basis: assumed, low: 0.357, high: 2.62, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.round: {value: 0.603138, unit: us, basis: assumed, low: 0.22, high: 1.65, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.hop: {value: 1.44298, unit: us, basis: assumed, low: 0.584, high: 3.57, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.tail: {value: 0.15328, unit: ratio, basis: assumed, low: 0.0528, high: 0.445, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.crowd: {value: 0.100095, unit: ratio, basis: assumed, low: 0.0218, high: 0.459, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.wire: {value: 1.0384, unit: ratio, basis: assumed, low: 0.877, high: 1.23, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.knee: {value: 0.124674, unit: ratio, basis: assumed, low: 0.0431, high: 0.361, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.setup: {value: 0.553792, unit: us, basis: assumed, low: 0.23, high: 1.33, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.ramp: {value: 0.355324, unit: us, basis: assumed, low: 0.111, high: 1.14, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.step: {value: 0.104239, unit: us, basis: assumed, low: 0.0361, high: 0.301, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.round: {value: 0.227627, unit: us, basis: assumed, low: 0.116, high: 0.448, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.hop: {value: 0.852829, unit: us, basis: fitted, low: 0.541, high: 1.34, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.reduce: {value: 0.09894, unit: ratio, basis: assumed, low: 0.0627, high: 0.156, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.fan: {value: 0.279198, unit: ratio, basis: assumed, low: 0.135, high: 0.576, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.tail: {value: 0.160176, unit: ratio, basis: assumed, low: 0.0556, high: 0.461, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.crowd: {value: 0.0910223, unit: ratio, basis: assumed, low: 0.02, high: 0.415, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.wire: {value: 0.925319, unit: ratio, basis: assumed, low: 0.796, high: 1.08, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.knee: {value: 0.107977, unit: ratio, basis: assumed, low: 0.0374, high: 0.312, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 180, error: 0.0233}
  - {collective: allreduce, algo: ring, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0629}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0967}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.126}
  - {collective: allreduce, algo: ring, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0412}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 191, error: 0.0328}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0592}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 54..56, bytes: 16M..512M, points: 6, error: 0.0422}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0631}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 8..56, bytes: 128K..512M, points: 13, error: 0.193}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 187, error: 0.0627}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0663}
  - {collective: allreduce, algo: tree, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0499}
  - {collective: allreduce, algo: tree, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0575}
  - {collective: allgather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..8M, points: 13, error: 0.483}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..1M, points: 3, error: 0.429}
  - {collective: allgather, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.25}
  - {collective: reducescatter, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.256}
  - {collective: alltoall, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.314}
  - {collective: allreduce, algo: dda-twoshot, proto: simple, nodes: 1, ranks: 8, ctas: 24, bytes: 512K..128M, points: 9, error: 0.217}
  - {collective: allreduce, algo: dda-oneshot, proto: simple, nodes: 1, ranks: 8, ctas: 1..22, bytes: 1K..256K, points: 4, error: 0.238}
