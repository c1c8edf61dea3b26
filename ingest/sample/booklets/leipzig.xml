<?xml version="1.0" encoding="UTF-8"?>
<record xmlns="http://www.loc.gov/MARC21/slim">
  <leader>00000nam a22000007i 4500</leader>
  <controlfield tag="001">leipzig</controlfield>
  <controlfield tag="008">270102s2027    xx      o     000 0 eng d</controlfield>
  <datafield tag="245" ind1="0" ind2="0">
    <subfield code="a">Leipzig, city of fairs :</subfield>
    <subfield code="b">printers, musicians and the long-distance railway.</subfield>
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
    <subfield code="a">The printing trade, the musical life and the pioneering railway of Leipzig.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Printing</subfield>
    <subfield code="z">Germany</subfield>
    <subfield code="z">Leipzig</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Music</subfield>
    <subfield code="z">Germany</subfield>
    <subfield code="z">Leipzig.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Railroads</subfield>
    <subfield code="z">Germany</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
</record>
