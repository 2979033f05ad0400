# Written by scripts/calibrate.
calibration:
  link.efficiency: {value: 0.912442, unit: ratio, basis: fitted, low: 0.804, high: 1.04, source: "ROCm/mori, xgmi_bw benchmarks"}
  cu.dispatch: {value: 0.000502602, unit: us, basis: fitted, low: 0.000498, high: 0.000507, source: "ROCm/mori, xgmi_bw benchmarks"}
  kernel.launch: {value: 0.745359, unit: us, basis: fitted, low: 0.509, high: 1.09, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.setup: {value: 1.03666, unit: us, basis: fitted, low: 0.782, high: 1.37, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.ramp: {value: 0.064233, unit: us, basis: assumed, low: 0.0308, high: 0.134, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.step: {value: 0.050376, unit: us, basis: assumed, low: 0.0158, high: 0.161, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.round: {value: 2.89771, unit: us, basis: fitted, low: 2.87, high: 2.92, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.crowd: {value: 0.0679306, unit: ratio, basis: fitted, low: 0.0571, high: 0.0808, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.wire: {value: 0.985642, unit: ratio, basis: assumed, low: 0.868, high: 1.12, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.knee: {value: 0.145908, unit: ratio, basis: fitted, low: 0.129, high: 0.165, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.setup: {value: 0.334999, unit: us, basis: assumed, low: 0.147, high: 0.764, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.ramp: {value: 0.0858157, unit: us, basis: fitted, low: 0.0483, high: 0.153, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.step: {value: 0.0805235, unit: us, basis: assumed, low: 0.0277, high: 0.234, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.round: {value: 3.90198, unit: us, basis: fitted, low: 3.87, high: 3.94, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.tail: {value: 0.0603514, unit: ratio, basis: fitted, low: 0.0437, high: 0.0834, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.crowd: {value: 0.0569684, unit: ratio, basis: fitted, low: 0.0461, high: 0.0704, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.wire: {value: 1.01225, unit: ratio, basis: assumed, low: 0.892, high: 1.15, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.knee: {value: 0.124107, unit: ratio, basis: fitted, low: 0.106, high: 0.145, source: "ROCm/mori, xgmi_bw benchmarks"}
evidence:
  - {collective: copy, algo: tdm, proto: simple, nodes: 1, ranks: 2, ctas: 1..8192, bytes: 8K..8G, points: 239, error: 0.0444}
  - {collective: copy, algo: vector, proto: simple, nodes: 1, ranks: 2, ctas: 1..16384, bytes: 8K..8G, points: 239, error: 0.0497}
