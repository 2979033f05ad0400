<!-- Made up: one GPU's view of a node of four, in the form that RCCL writes to NCCL_TOPO_DUMP_FILE. -->
<system version="2">
  <cpu numaid="0" arch="x86_64">
    <pci busid="0000:10:00.0">
      <gpu dev="0" sm="256" gcn="gfx950" rank="0">
        <xgmi target="0000:20:00.0" count="1"/>
        <xgmi target="0000:30:00.0" count="1"/>
        <xgmi target="0000:40:00.0" count="1"/>
      </gpu>
    </pci>
    <pci busid="0000:11:00.0">
      <nic><net name="nic0" dev="0" speed="200000"/></nic>
    </pci>
  </cpu>
</system>
