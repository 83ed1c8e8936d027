<pml_schema xmlns="http://ufal.mff.cuni.cz/pdt/pml/schema/" version="1.1">
  <import schema="twig_schema.xml" type="twig"/>
  <derive type="twig">
    <structure>
      <member name="sense">
        <alt>
          <cdata format="any"/>
        </alt>
      </member>
      <delete>retired</delete>
    </structure>
  </derive>
  <root name="grove">
    <structure>
      <member name="stand" role="#TREES">
        <list ordered="1" type="twig"/>
      </member>
    </structure>
  </root>
</pml_schema>
