<?xml version="1.0" encoding="UTF-8"?>
<mdata xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="mdata_30_schema.xml"/>
    <references>
      <reffile id="w" name="wdata" href="cat.w"/>
    </references>
  </head>
  <meta>
    <lang>cs</lang>
  </meta>
  <s id="m1">
    <m id="m1-1">
      <w.rf>w#w1-1</w.rf>
      <form>Kočka</form>
      <lemma>kočka</lemma>
      <tag>NNFS1-----A----</tag>
    </m>
    <m id="m1-2">
      <w.rf>w#w1-2</w.rf>
      <form>spí</form>
      <lemma>spát</lemma>
      <tag>VB-S---3P-AA---</tag>
    </m>
    <m id="m1-3">
      <w.rf>w#w1-3</w.rf>
      <form>.</form>
      <lemma>.</lemma>
      <tag>Z:-------------</tag>
    </m>
  </s>
  <s id="m2">
    <m id="m2-1">
      <w.rf>w#w2-1</w.rf>
      <form>Prší</form>
      <lemma>pršet</lemma>
      <tag>VB-S---3P-AA---</tag>
    </m>
  </s>
</mdata>
