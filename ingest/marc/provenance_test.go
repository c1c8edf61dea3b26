package marc

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
)

func TestMadeFieldsLeaveOthersLinksAlone(t *testing.T) {
	original := []Field{
		dataField("541", "  ", Subfield{'8', `1.2\a`}, Subfield{'8', "4"}, Subfield{'a', "A gift"}),
		dataField("653", "  ", Subfield{'a', "A cataloguer's term"}),
		dataField("653", "  ", Subfield{'8', `3\p`}, Subfield{'a', "Another program's term"}),
		dataField("883", "0 ", Subfield{'8', `3\p`}, Subfield{'a', "Another program"}),
	}
	record := &Record{Fields: slices.Clone(original)}
	made := Provenance{Process: "test", Confidence: 0.816, Date: time.Date(2020, 3, 4, 12, 0, 0, 0, time.UTC)}
	record.AddMade(TermField("Locks"), made)
	made.Reviewed = true
	record.AddMade(TermField("Weirs"), made)
	want := slices.Concat(original[:3], []Field{
		dataField("653", "  ", Subfield{'8', `2\p`}, Subfield{'a', "Locks"}),
		dataField("653", "  ", Subfield{'8', `5\p`}, Subfield{'a', "Weirs"}),
		original[3],
		dataField("883", "0 ", Subfield{'8', `2\p`}, Subfield{'a', "Polyshelf test"}, Subfield{'c', "0.82"}, Subfield{'d', "20200304"}),
		dataField("883", "1 ", Subfield{'8', `5\p`}, Subfield{'a', "Polyshelf test"}, Subfield{'c', "0.82"}, Subfield{'d', "20200304"}),
	})
	if diff := cmp.Diff(want, record.Fields); diff != "" {
		t.Error(diff)
	}
	record.RemoveMadeTerms()
	if diff := cmp.Diff(original, record.Fields); diff != "" {
		t.Error(diff)
	}
}

func TestACataloguedFieldKeepsItsCodes(t *testing.T) {
	record := &Record{Fields: []Field{dataField("600", "10",
		Subfield{'6', "880-01"}, Subfield{'a', "Lincoln, Abraham,"}, Subfield{'d', "1809-1865,"}, Subfield{'e', "depicted"},
		Subfield{'v', "Portraits."}, Subfield{'0', "(X)1."},
	)}}
	original := model.Original{MediaType: mediaTypeXML, Data: record.appendXML(nil)}
	heading := record.Headings()[0]
	got, _ := CataloguedField(original, heading)
	want := dataField("600", "10", Subfield{'a', "Lincoln, Abraham,"}, Subfield{'d', "1809-1865"}, Subfield{'v', "Portraits"}, Subfield{'0', "(X)1."})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	heading.Thesaurus = "fast"
	if got, found := CataloguedField(original, heading); found {
		t.Errorf("another thesaurus's heading was coded as %v", got)
	}
}
