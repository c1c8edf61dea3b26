<?xml version="1.0" encoding="UTF-8"?>
<record xmlns="http://www.loc.gov/MARC21/slim">
  <leader>00000nam a22000007i 4500</leader>
  <controlfield tag="001">california</controlfield>
  <controlfield tag="008">270102s2027    xx      o     000 0 eng d</controlfield>
  <datafield tag="245" ind1="0" ind2="0">
    <subfield code="a">California bound :</subfield>
    <subfield code="b">the Pacific railway, sourdough and mountain observatories.</subfield>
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
    <subfield code="a">The railway that reached California, the bread of San Francisco and the telescopes built on the state's peaks.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Railroads</subfield>
    <subfield code="z">California</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Astronomy</subfield>
    <subfield code="z">California</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Astronomical observatories</subfield>
    <subfield code="z">California.</subfield>
  </datafield>
</record>
