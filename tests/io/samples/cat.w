<?xml version="1.0" encoding="UTF-8"?>
<wdata xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="wdata_30_schema.xml"/>
  </head>
  <meta>
    <lang>cs</lang>
  </meta>
  <doc id="w-doc">
    <docmeta/>
    <para>
      <w id="w1-1">
        <token>Kočka</token>
      </w>
      <w id="w1-2">
        <token>spí</token>
        <no_space_after>1</no_space_after>
      </w>
      <w id="w1-3">
        <token>.</token>
      </w>
      <w id="w2-1">
        <token>Prší</token>
      </w>
    </para>
  </doc>
</wdata>
