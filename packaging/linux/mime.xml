<?xml version="1.0" encoding="UTF-8"?>
<!-- BioWare's DDS has no signature, so it goes by its extension as the system's own image/x-dds. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="image/x-3df">
    <comment>3dfx texture</comment>
    <magic><match type="string" offset="0" value="3df v"/></magic>
    <glob pattern="*.3df"/>
  </mime-type>
  <mime-type type="image/x-bioware-tpc">
    <comment>KOTOR texture</comment>
    <glob pattern="*.tpc"/>
  </mime-type>
  <mime-type type="image/x-bioware-plt">
    <comment>Neverwinter Nights tintable texture</comment>
    <magic><match type="string" offset="0" value="PLT V1  "/></magic>
    <glob pattern="*.plt"/>
  </mime-type>
  <mime-type type="text/x-bioware-txi">
    <comment>BioWare texture settings</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.txi"/>
  </mime-type>
</mime-info>
