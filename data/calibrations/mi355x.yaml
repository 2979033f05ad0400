# Written by scripts/calibrate.
calibration:
  sdma.rate: {value: 60.9278, unit: GB/s, basis: fitted, low: 60, high: 61.9, source: "ROCm/mori, CCO benchmarks"}
  link.efficiency: {value: 0.732496, unit: ratio, basis: fitted, low: 0.674, high: 0.796, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  nic.peak: {value: 55.564, unit: GB/s, basis: fitted, low: 52.9, high: 58.3, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch: {value: 2.23141, unit: us, basis: assumed, low: 1.22, high: 4.07, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.launch_net: {value: 2.03085, unit: us, basis: assumed, low: 0.741, high: 5.56, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  kernel.local: {value: 0.503598, unit: ratio, basis: assumed, low: 0.32, high: 0.794, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.setup: {value: 3.80963, unit: us, basis: fitted, low: 2.61, high: 5.57, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.ramp: {value: 1.82295, unit: us, basis: fitted, low: 1.57, high: 2.12, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.step: {value: 0.568833, unit: us, basis: fitted, low: 0.504, high: 0.642, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.round: {value: 0.547924, unit: us, basis: fitted, low: 0.531, high: 0.566, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.hop: {value: 0.592961, unit: us, basis: fitted, low: 0.541, high: 0.65, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.reduce: {value: 0.230805, unit: ratio, basis: assumed, low: 0.18, high: 0.296, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.tail: {value: 0.122198, unit: ratio, basis: fitted, low: 0.0929, high: 0.161, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.crowd: {value: 0.300253, unit: ratio, basis: fitted, low: 0.278, high: 0.324, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.wire: {value: 0.886321, unit: ratio, basis: fitted, low: 0.81, high: 0.97, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.knee: {value: 0.160237, unit: ratio, basis: fitted, low: 0.14, high: 0.183, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.line: {value: 0.521687, unit: ratio, basis: fitted, low: 0.456, high: 0.597, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_round: {value: 1.11063, unit: ratio, basis: fitted, low: 1.09, high: 1.13, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.warp_crowd: {value: 0.0639663, unit: ratio, basis: fitted, low: 0.0431, high: 0.095, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_round: {value: 1.20603, unit: ratio, basis: fitted, low: 1.19, high: 1.23, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_crowd: {value: 0.0421385, unit: ratio, basis: fitted, low: 0.0257, high: 0.069, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_latency: {value: 5.14776, unit: us, basis: fitted, low: 4.7, high: 5.64, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_gap: {value: 0.441706, unit: us, basis: fitted, low: 0.342, high: 0.57, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_message: {value: 1.15808, unit: us, basis: fitted, low: 1.12, high: 1.19, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_wire: {value: 6.16825, unit: ratio, basis: fitted, low: 5.85, high: 6.51, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll.net_knee: {value: 1, unit: ratio, basis: assumed, low: 0.276, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.setup: {value: 3.05998, unit: us, basis: assumed, low: 1.25, high: 7.49, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.ramp: {value: 8.15679, unit: us, basis: fitted, low: 6.93, high: 9.6, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.step: {value: 0.386406, unit: us, basis: fitted, low: 0.238, high: 0.627, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.round: {value: 0.597419, unit: us, basis: fitted, low: 0.35, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.hop: {value: 1.3111, unit: us, basis: fitted, low: 0.97, high: 1.77, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.reduce: {value: 0.269649, unit: ratio, basis: assumed, low: 0.172, high: 0.423, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.tail: {value: 0.147715, unit: ratio, basis: assumed, low: 0.0824, high: 0.265, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.wire: {value: 1.1163, unit: ratio, basis: fitted, low: 1.02, high: 1.23, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.knee: {value: 0.237854, unit: ratio, basis: fitted, low: 0.2, high: 0.283, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_round: {value: 0.910688, unit: ratio, basis: assumed, low: 0.534, high: 1.55, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_crowd: {value: 0.187146, unit: ratio, basis: fitted, low: 0.167, high: 0.209, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_latency: {value: 5.86763, unit: us, basis: fitted, low: 3.79, high: 9.08, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_gap: {value: 0.798261, unit: us, basis: fitted, low: 0.659, high: 0.967, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_message: {value: 0.963655, unit: us, basis: fitted, low: 0.937, high: 0.991, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_wire: {value: 1.12229, unit: ratio, basis: fitted, low: 1.05, high: 1.2, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.ll128.net_knee: {value: 0.158069, unit: ratio, basis: assumed, low: 0.082, high: 0.305, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.setup: {value: 5.47657, unit: us, basis: fitted, low: 4.06, high: 7.4, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.ramp: {value: 3.78456, unit: us, basis: fitted, low: 3.4, high: 4.21, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.step: {value: 0.991097, unit: us, basis: fitted, low: 0.732, high: 1.34, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.round: {value: 0.53312, unit: us, basis: fitted, low: 0.509, high: 0.558, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.hop: {value: 1.71487, unit: us, basis: fitted, low: 1.64, high: 1.79, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.reduce: {value: 0.242306, unit: ratio, basis: assumed, low: 0.159, high: 0.37, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.tail: {value: 0.210006, unit: ratio, basis: fitted, low: 0.16, high: 0.276, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.crowd: {value: 0.216599, unit: ratio, basis: fitted, low: 0.188, high: 0.249, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.wire: {value: 0.912024, unit: ratio, basis: fitted, low: 0.838, high: 0.992, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.knee: {value: 0.094967, unit: ratio, basis: fitted, low: 0.0724, high: 0.125, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.line: {value: 1.33739, unit: ratio, basis: fitted, low: 1.19, high: 1.5, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_round: {value: 1.03261, unit: ratio, basis: fitted, low: 1.01, high: 1.06, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.warp_crowd: {value: 0.0539586, unit: ratio, basis: fitted, low: 0.0338, high: 0.0861, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_round: {value: 0.689731, unit: ratio, basis: fitted, low: 0.674, high: 0.706, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_crowd: {value: 0.168529, unit: ratio, basis: fitted, low: 0.143, high: 0.199, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_latency: {value: 38.1267, unit: us, basis: fitted, low: 37.4, high: 38.8, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_gap: {value: 5.39699, unit: us, basis: fitted, low: 5.17, high: 5.63, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_message: {value: 1.70299, unit: us, basis: fitted, low: 1.64, high: 1.77, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_wire: {value: 1, unit: ratio, basis: assumed, low: 1, high: 2.91, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  ring.simple.net_knee: {value: 0.45131, unit: ratio, basis: fitted, low: 0.405, high: 0.503, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.setup: {value: 2.50525, unit: us, basis: assumed, low: 1.17, high: 5.38, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.ramp: {value: 3.51522, unit: us, basis: fitted, low: 3.19, high: 3.88, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.step: {value: 0.0579049, unit: us, basis: assumed, low: 0.00887, high: 0.378, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.round: {value: 0.69129, unit: us, basis: fitted, low: 0.675, high: 0.708, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.hop: {value: 0.163638, unit: us, basis: assumed, low: 0.0698, high: 0.384, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.reduce: {value: 0.141324, unit: ratio, basis: assumed, low: 0.106, high: 0.189, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.fan: {value: 0.082832, unit: ratio, basis: assumed, low: 0.0418, high: 0.164, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.crowd: {value: 0.180322, unit: ratio, basis: fitted, low: 0.162, high: 0.201, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.wire: {value: 1.05779, unit: ratio, basis: assumed, low: 0.903, high: 1.24, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.knee: {value: 0.203535, unit: ratio, basis: fitted, low: 0.157, high: 0.265, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_round: {value: 0.997346, unit: ratio, basis: fitted, low: 0.96, high: 1.04, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_crowd: {value: 0.0394794, unit: ratio, basis: fitted, low: 0.0264, high: 0.0591, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_latency: {value: 7.58044, unit: us, basis: fitted, low: 6.58, high: 8.74, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_gap: {value: 0.11477, unit: us, basis: assumed, low: 0.0121, high: 1.09, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_message: {value: 0.12404, unit: us, basis: assumed, low: 0.0145, high: 1.06, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_wire: {value: 9.65141, unit: ratio, basis: fitted, low: 8.98, high: 10.4, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll.net_knee: {value: 0.330067, unit: ratio, basis: assumed, low: 0.115, high: 0.946, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.setup: {value: 4.41281, unit: us, basis: assumed, low: 1.83, high: 10.7, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.ramp: {value: 2.80312, unit: us, basis: fitted, low: 2.23, high: 3.52, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.step: {value: 0.110941, unit: us, basis: assumed, low: 0.036, high: 0.342, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.round: {value: 0.616796, unit: us, basis: fitted, low: 0.362, high: 1.05, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.hop: {value: 0.645644, unit: us, basis: assumed, low: 0.285, high: 1.46, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.reduce: {value: 0.229595, unit: ratio, basis: assumed, low: 0.178, high: 0.296, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.fan: {value: 0.119715, unit: ratio, basis: assumed, low: 0.0618, high: 0.232, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.tail: {value: 0.924248, unit: ratio, basis: fitted, low: 0.744, high: 1, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.wire: {value: 1.2836, unit: ratio, basis: fitted, low: 1.18, high: 1.4, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.knee: {value: 0.227651, unit: ratio, basis: fitted, low: 0.201, high: 0.258, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_round: {value: 0.959847, unit: ratio, basis: assumed, low: 0.565, high: 1.63, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_crowd: {value: 0.0589126, unit: ratio, basis: fitted, low: 0.0418, high: 0.083, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_latency: {value: 7.15348, unit: us, basis: fitted, low: 4.21, high: 12.2, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_gap: {value: 0.586691, unit: us, basis: assumed, low: 0.241, high: 1.43, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_message: {value: 0.880979, unit: us, basis: fitted, low: 0.679, high: 1.14, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_wire: {value: 1.00324, unit: ratio, basis: assumed, low: 1, high: 2.51, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.ll128.net_knee: {value: 0.27867, unit: ratio, basis: assumed, low: 0.103, high: 0.755, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.setup: {value: 3.84041, unit: us, basis: assumed, low: 1.56, high: 9.45, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.ramp: {value: 2.25838, unit: us, basis: fitted, low: 1.5, high: 3.39, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.step: {value: 2.15913, unit: us, basis: fitted, low: 2.06, high: 2.26, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.round: {value: 0.426919, unit: us, basis: fitted, low: 0.249, high: 0.731, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.hop: {value: 1.17436, unit: us, basis: fitted, low: 0.69, high: 2, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.reduce: {value: 0.287292, unit: ratio, basis: fitted, low: 0.234, high: 0.352, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.fan: {value: 0.111144, unit: ratio, basis: assumed, low: 0.0591, high: 0.209, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.tail: {value: 0.245456, unit: ratio, basis: assumed, low: 0.115, high: 0.525, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.wire: {value: 0.933959, unit: ratio, basis: fitted, low: 0.856, high: 1.02, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.knee: {value: 0.190409, unit: ratio, basis: fitted, low: 0.156, high: 0.232, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_round: {value: 0.898395, unit: ratio, basis: assumed, low: 0.525, high: 1.54, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_crowd: {value: 0.0714297, unit: ratio, basis: fitted, low: 0.0518, high: 0.0986, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_latency: {value: 12.89, unit: us, basis: fitted, low: 9.36, high: 17.7, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_gap: {value: 3.25686, unit: us, basis: fitted, low: 2.52, high: 4.22, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_message: {value: 0.448787, unit: us, basis: fitted, low: 0.207, high: 0.975, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_wire: {value: 1.00568, unit: ratio, basis: assumed, low: 1, high: 2.73, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  tree.simple.net_knee: {value: 0.303643, unit: ratio, basis: assumed, low: 0.108, high: 0.853, source: "ylerman-dn/amd-dev, RCCL 2.28.3"}
  direct.setup: {value: 3.7668, unit: us, basis: assumed, low: 1.81, high: 7.82, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.ramp: {value: 2.07853, unit: us, basis: assumed, low: 0.683, high: 6.32, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.step: {value: 0.956018, unit: us, basis: assumed, low: 0.353, high: 2.59, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.round: {value: 0.673221, unit: us, basis: assumed, low: 0.251, high: 1.81, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.hop: {value: 1.40956, unit: us, basis: assumed, low: 0.569, high: 3.49, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.tail: {value: 0.156708, unit: ratio, basis: assumed, low: 0.054, high: 0.455, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.crowd: {value: 0.101672, unit: ratio, basis: assumed, low: 0.0222, high: 0.466, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.wire: {value: 1.06502, unit: ratio, basis: assumed, low: 0.901, high: 1.26, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  direct.knee: {value: 0.128343, unit: ratio, basis: assumed, low: 0.0444, high: 0.371, source: "ylerman-dn/amd-dev; a write-up on RCCL 2.30.7's latency"}
  dda.simple.setup: {value: 0.553871, unit: us, basis: assumed, low: 0.229, high: 1.34, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.ramp: {value: 0.331989, unit: us, basis: assumed, low: 0.102, high: 1.08, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.step: {value: 0.104646, unit: us, basis: assumed, low: 0.0362, high: 0.302, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.round: {value: 0.221967, unit: us, basis: assumed, low: 0.107, high: 0.461, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.hop: {value: 0.912581, unit: us, basis: fitted, low: 0.587, high: 1.42, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.reduce: {value: 0.099163, unit: ratio, basis: assumed, low: 0.0629, high: 0.156, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.fan: {value: 0.283297, unit: ratio, basis: assumed, low: 0.136, high: 0.588, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.tail: {value: 0.15807, unit: ratio, basis: assumed, low: 0.0548, high: 0.456, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.crowd: {value: 0.0904114, unit: ratio, basis: assumed, low: 0.0198, high: 0.413, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.wire: {value: 0.902634, unit: ratio, basis: assumed, low: 0.774, high: 1.05, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
  dda.simple.knee: {value: 0.108126, unit: ratio, basis: assumed, low: 0.0374, high: 0.313, source: "ROCm/rocm-systems pull request 10072; a write-up on RCCL 2.30.7's latency"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 180, error: 0.0224}
  - {collective: allreduce, algo: ring, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0602}
  - {collective: reducescatter, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0972}
  - {collective: broadcast, algo: ring, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.116}
  - {collective: allreduce, algo: ring, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.045}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 191, error: 0.0333}
  - {collective: allreduce, algo: ring, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0617}
  - {collective: allgather, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 54..56, bytes: 16M..512M, points: 6, error: 0.0413}
  - {collective: reducescatter, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 18, error: 0.0613}
  - {collective: broadcast, algo: ring, proto: simple, nodes: 1, ranks: 8, ctas: 8..56, bytes: 128K..512M, points: 13, error: 0.18}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 1, ranks: 8, ctas: 1..56, bytes: 4K..512M, points: 187, error: 0.0606}
  - {collective: allreduce, algo: tree, proto: ll, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0671}
  - {collective: allreduce, algo: tree, proto: ll128, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0348}
  - {collective: allreduce, algo: tree, proto: simple, nodes: 2, ranks: 16, ctas: 1..48, bytes: 4K..512M, points: 180, error: 0.0424}
  - {collective: allgather, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..8M, points: 13, error: 0.497}
  - {collective: alltoall, algo: direct, proto: simple, nodes: 1, ranks: 8, ctas: 7..56, bytes: 1K..1M, points: 3, error: 0.441}
  - {collective: allgather, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.257}
  - {collective: reducescatter, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.266}
  - {collective: alltoall, algo: dda, proto: simple, nodes: 1, ranks: 8, ctas: 8..24, bytes: 1K..1M, points: 3, error: 0.324}
  - {collective: allreduce, algo: dda-twoshot, proto: simple, nodes: 1, ranks: 8, ctas: 24, bytes: 512K..128M, points: 9, error: 0.225}
  - {collective: allreduce, algo: dda-oneshot, proto: simple, nodes: 1, ranks: 8, ctas: 1..22, bytes: 1K..256K, points: 4, error: 0.248}
