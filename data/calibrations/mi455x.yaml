# Written by scripts/calibrate.
calibration:
  link.efficiency: {value: 0.912234, unit: ratio, basis: fitted, low: 0.804, high: 1.04, source: "ROCm/mori, xgmi_bw benchmarks"}
  cu.dispatch: {value: 0.000502602, unit: us, basis: fitted, low: 0.000498, high: 0.000507, source: "ROCm/mori, xgmi_bw benchmarks"}
  kernel.launch: {value: 0.759121, unit: us, basis: fitted, low: 0.521, high: 1.11, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.setup: {value: 1.03258, unit: us, basis: fitted, low: 0.776, high: 1.37, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.ramp: {value: 0.0522132, unit: us, basis: assumed, low: 0.023, high: 0.118, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.step: {value: 0.050429, unit: us, basis: assumed, low: 0.0158, high: 0.161, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.round: {value: 2.89755, unit: us, basis: fitted, low: 2.87, high: 2.92, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.crowd: {value: 0.0680384, unit: ratio, basis: fitted, low: 0.0572, high: 0.0809, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.wire: {value: 0.985725, unit: ratio, basis: assumed, low: 0.868, high: 1.12, source: "ROCm/mori, xgmi_bw benchmarks"}
  vector.knee: {value: 0.145645, unit: ratio, basis: fitted, low: 0.129, high: 0.164, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.setup: {value: 0.338792, unit: us, basis: assumed, low: 0.149, high: 0.771, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.ramp: {value: 0.0630216, unit: us, basis: assumed, low: 0.0309, high: 0.128, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.step: {value: 0.0808375, unit: us, basis: assumed, low: 0.0278, high: 0.235, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.round: {value: 3.90129, unit: us, basis: fitted, low: 3.87, high: 3.94, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.tail: {value: 0.0697732, unit: ratio, basis: fitted, low: 0.0544, high: 0.0896, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.crowd: {value: 0.0572366, unit: ratio, basis: fitted, low: 0.0463, high: 0.0707, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.wire: {value: 1.01219, unit: ratio, basis: assumed, low: 0.892, high: 1.15, source: "ROCm/mori, xgmi_bw benchmarks"}
  tdm.knee: {value: 0.123801, unit: ratio, basis: fitted, low: 0.106, high: 0.145, source: "ROCm/mori, xgmi_bw benchmarks"}
evidence:
  - {collective: copy, algo: tdm, proto: simple, nodes: 1, ranks: 2, ctas: 1..8192, bytes: 8K..8G, points: 239, error: 0.0445}
  - {collective: copy, algo: vector, proto: simple, nodes: 1, ranks: 2, ctas: 1..16384, bytes: 8K..8G, points: 239, error: 0.0496}
