<?xml version="1.0" encoding="UTF-8"?>
<grove xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="grove_schema.xml"/>
  </head>
  <stand>
    <LM xml:id="cs3" place="3">
      <form>vržou</form>
      <sense>
        <AM>sound</AM>
        <AM>age</AM>
      </sense>
      <twigs xml:id="cs2" place="2">
        <form>duby</form>
        <twigs xml:id="cs1" place="1">
          <form>Staré</form>
        </twigs>
      </twigs>
    </LM>
  </stand>
</grove>
