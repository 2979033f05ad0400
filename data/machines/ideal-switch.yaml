base: ideal-mesh
name: ideal-switch
description: any number of ranks on one switch; only ports cost time
datasheet:
  link.topology: switch
