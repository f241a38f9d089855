<?xml version="1.0" encoding="UTF-8"?>
<locations>
  <location>
    <id>1</id>
    <name>Cañón</name>
    <description>Un río “frío” &amp; hondo.</description>
    <north>4</north>
    <south>0</south>
    <down>-1</down>
  </location>
  <location>
    <id>4</id>
    <name>Plaça</name>
    <image>square.png</image>
    <southwest>1</southwest>
  </location>
</locations>
