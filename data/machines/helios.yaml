base: mi455x
name: helios
description: a Helios rack of 72 AMD Instinct MI455X, one switch hop apart
datasheet:
  node.gpus: {value: 72, unit: count, basis: published, source: "AMD, Introducing AMD CDNA 5 and Helios"}
  nic.count: {value: 72, unit: count, basis: assumed, source: "three 800G NICs for each GPU, counted as one"}
