<?xml version="1.0" encoding="UTF-8"?>
<tdata xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="tdata_30_schema.xml"/>
    <references>
      <reffile id="a" name="adata" href="cat.a"/>
      <reffile id="v" name="vallex" href="vallex.xml"/>
    </references>
  </head>
  <trees>
    <LM id="t1">
      <atree.rf>a#a1</atree.rf>
      <deepord>0</deepord>
      <children id="t1-2">
        <a>
          <lex.rf>a#a1-2</lex.rf>
        </a>
        <nodetype>complex</nodetype>
        <t_lemma>spát</t_lemma>
        <functor>PRED</functor>
        <deepord>2</deepord>
        <val_frame.rf>v#frame1</val_frame.rf>
        <children id="t1-1">
          <a>
            <lex.rf>a#a1-1</lex.rf>
          </a>
          <nodetype>complex</nodetype>
          <t_lemma>kočka</t_lemma>
          <functor>ACT</functor>
          <deepord>1</deepord>
        </children>
      </children>
    </LM>
    <LM id="t2">
      <atree.rf>a#a2</atree.rf>
      <deepord>0</deepord>
      <children id="t2-1">
        <a>
          <lex.rf>a#a2-1</lex.rf>
        </a>
        <nodetype>complex</nodetype>
        <t_lemma>pršet</t_lemma>
        <functor>PRED</functor>
        <deepord>1</deepord>
      </children>
    </LM>
  </trees>
</tdata>
