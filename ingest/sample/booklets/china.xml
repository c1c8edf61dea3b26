<?xml version="1.0" encoding="UTF-8"?>
<record xmlns="http://www.loc.gov/MARC21/slim">
  <leader>00000nam a22000007i 4500</leader>
  <controlfield tag="001">china</controlfield>
  <controlfield tag="008">270102s2027    xx      o     000 0 eng d</controlfield>
  <datafield tag="245" ind1="0" ind2="0">
    <subfield code="a">Along Chinese roads :</subfield>
    <subfield code="b">printed pages, heavenly horses and the war on smallpox.</subfield>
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
    <subfield code="a">The invention of printing in China, the empire's long quest for horses and its path from inoculation to vaccination.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Printing</subfield>
    <subfield code="z">China</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Horses</subfield>
    <subfield code="z">China</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Vaccination</subfield>
    <subfield code="z">China</subfield>
    <subfield code="x">History.</subfield>
  </datafield>
  <datafield tag="650" ind1=" " ind2="0">
    <subfield code="a">Smallpox</subfield>
    <subfield code="z">China</subfield>
    <subfield code="z">Prevention.</subfield>
  </datafield>
</record>
