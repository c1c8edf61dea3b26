<?xml version="1.0" encoding="UTF-8"?>
<record xmlns="http://www.loc.gov/MARC21/slim">
  <leader>00000nam a22000007i 4500</leader>
  <controlfield tag="001">philadelphia</controlfield>
  <controlfield tag="008">270102s2027    xx      o     000 0 eng d</controlfield>
  <datafield tag="245" ind1="0" ind2="0">
    <subfield code="a">Useful knowledge in Philadelphia :</subfield>
    <subfield code="b">the press, the hive and the vaccine.</subfield>
  </datafield>
  <datafield tag="264" ind1=" " ind2="1">
    <subfield code="b">Polyshelf,</subfield>
    <subfield code="c">2027.</subfield>
  </datafield>
  <datafield tag="300" ind1=" " ind2=" ">
    <subfield code="a">1 online resource (10 pages)</subfield>
  </datafield>
  <datafield tag="500" ind1=" " ind2=" ">
    <subfield code="a">This text is a model-written sample.</subfield>
  </datafield>
  <datafield tag="520" ind1=" " ind2=" ">
    <subfield code="a">Benjamin Franklin's printing house, Langstroth's beehive and the vaccines developed in Pennsylvania.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Printing</subfield>
    <subfield code="z">Pennsylvania</subfield>
    <subfield code="z">Philadelphia</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Bee culture</subfield>
    <subfield code="z">United States</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Beehives.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Vaccines</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
</record>
