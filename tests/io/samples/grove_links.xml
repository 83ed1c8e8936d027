<?xml version="1.0" encoding="UTF-8"?>
<tree_alignment xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema>
      <pml_schema xmlns="http://ufal.mff.cuni.cz/pdt/pml/schema/" version="1.1">
        <root name="tree_alignment">
          <structure>
            <member name="body" role="#TREES">
              <list ordered="1">
                <structure role="#NODE">
                  <member name="tree_a.rf">
                    <cdata format="PMLREF"/>
                  </member>
                  <member name="tree_b.rf">
                    <cdata format="PMLREF"/>
                  </member>
                  <member name="node_alignments" role="#CHILDNODES">
                    <list ordered="1">
                      <structure role="#NODE">
                        <member name="a.rf">
                          <cdata format="PMLREF"/>
                        </member>
                        <member name="b.rf">
                          <cdata format="PMLREF"/>
                        </member>
                      </structure>
                    </list>
                  </member>
                </structure>
              </list>
            </member>
          </structure>
        </root>
      </pml_schema>
    </schema>
    <references>
      <reffile id="a" name="document_a" href="grove.cs.xml"/>
      <reffile id="b" name="document_b" href="grove.en.xml"/>
    </references>
  </head>
  <body>
    <LM>
      <tree_a.rf>a#cs3</tree_a.rf>
      <tree_b.rf>b#en3</tree_b.rf>
      <node_alignments>
        <a.rf>a#cs2</a.rf>
        <b.rf>b#en2</b.rf>
      </node_alignments>
    </LM>
  </body>
</tree_alignment>
