<pml_schema xmlns="http://ufal.mff.cuni.cz/pdt/pml/schema/" version="1.1">
  <type name="twig">
    <structure role="#NODE">
      <member name="xml:id" as_attribute="1" role="#ID">
        <cdata format="ID"/>
      </member>
      <member name="place" as_attribute="1" role="#ORDER">
        <cdata format="any"/>
      </member>
      <member name="form">
        <cdata format="any"/>
      </member>
      <member name="retired">
        <cdata format="any"/>
      </member>
      <member name="twigs" role="#CHILDNODES">
        <list ordered="0" type="twig"/>
      </member>
    </structure>
  </type>
</pml_schema>
