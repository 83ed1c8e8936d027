<?xml version="1.0" encoding="UTF-8"?>
<grove xmlns="http://ufal.mff.cuni.cz/pdt/pml/">
  <head>
    <schema href="grove_schema.xml"/>
  </head>
  <stand>
    <LM xml:id="en3" place="3">
      <form>creak</form>
      <sense>
        <AM>sound</AM>
        <AM>age</AM>
      </sense>
      <twigs xml:id="en2" place="2">
        <form>oaks</form>
        <twigs xml:id="en1" place="1">
          <form>Old</form>
        </twigs>
      </twigs>
    </LM>
  </stand>
</grove>
