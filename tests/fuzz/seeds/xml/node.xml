<!-- Made up. -->
<system version="2">
  <cpu numaid="0" host_hash="0x1">
    <pci busid="0000:05:00.0">
      <gpu dev="0" sm="256" gcn="gfx950" rank="0"><xgmi target="0000:15:00.0" count="1" tclass="0x120000"/></gpu>
    </pci>
    <pci busid="0000:15:00.0">
      <gpu dev="1" sm="90" rank="1"><nvlink target="0000:05:00.0" count="18" tclass="0x068000"/></gpu>
    </pci>
    <pci busid="0000:20:00.0"><nic><net name="eth0" dev="0" speed="400000"/></nic></pci>
  </cpu>
</system>
