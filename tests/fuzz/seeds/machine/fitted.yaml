# Made up.
format: 1
name: "node"
arch: "gfx950"
policy: "rccl-classic"
implementation: "rccl"
calibration:
  link.efficiency: {value: 0.8, unit: ratio, basis: fitted, low: 0.72, high: 0.88, source: "run 1"}
evidence:
  - {collective: allreduce, algo: ring, proto: ll, nodes: 1, ranks: 2..8, ctas: 2..56, bytes: 4K..256M, points: 27, error: 0.04}
datasheet:
  node.gpus: 8
  link.topology: mesh
  link.peak: 76.8
  cu.lds: 160K
