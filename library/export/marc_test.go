package export_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/curating"
	"github.com/polyshelf/polyshelf/library/export"
	"github.com/polyshelf/polyshelf/library/librarytest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/curation"
	"github.com/polyshelf/polyshelf/store"
)

type recordWriter func(context.Context, io.Writer, *store.Store, *collection.Snapshot) error

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func snapshotOf(t *testing.T, lib *library.Library) *collection.Snapshot {
	t.Helper()
	s, err := lib.Snapshot(t.Context())
	check(t, err)
	return s
}

func exported(t *testing.T, lib *library.Library, write recordWriter) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, write(t.Context(), &file, lib.Store, snapshotOf(t, lib)))
	return file.Bytes()
}

// fieldsOf returns the fields of each record of a library's MARCXML export.
func fieldsOf(t *testing.T, lib *library.Library) (fields [][]marc.Field) {
	t.Helper()
	var file struct {
		Records []*marc.Record `xml:"record"`
	}
	check(t, xml.Unmarshal(exported(t, lib, export.MARCXML), &file))
	for _, r := range file.Records {
		fields = append(fields, r.Fields)
	}
	return fields
}

func importFiles(t *testing.T, lib *library.Library, files fstest.MapFS) {
	t.Helper()
	_, err := importing.Run(t.Context(), lib.Store, ingest.WalkFS(t.Context(), files, ""), importing.Options{})
	check(t, err)
}

// reviewedSample is the sample after a librarian has given its first book a heading
// with a place in it, rejected another, and hidden that book's largest topic.
func reviewedSample(t *testing.T) *library.Library {
	t.Helper()
	lib := librarytest.Open(t, librarytest.SampleURL(t))
	importFiles(t, lib, fstest.MapFS{
		"zeal.mrk": {Data: []byte("=LDR  00000nam a2200000 a 4500\n=245  00$aZeal.\n=650  \\0$aTowpaths$zWales$vMaps.\n=650  \\0$aZeal.\n")},
		"zeal.txt": {Data: []byte("The horse went along the towpath.")},
	})
	_, err := curating.NewDesk(lib).Record(t.Context(), "librarian", func(s *collection.Snapshot, _ *curation.Log) ([]curation.Edit, error) {
		return []curation.Edit{
			curation.JudgeSuggestion(s.Books[0], s.Subject("towpaths--wales--maps"), 0.8, true),
			curation.JudgeSuggestion(s.Books[0], s.Subject("zeal"), 0.7, false),
			curation.SetVisible(s.Books[0].Holdings[0].Topic, false),
		}, nil
	})
	check(t, err)
	return lib
}

func TestARecordGainsOnlyWhatItsProvenanceExplains(t *testing.T) {
	lib := reviewedSample(t)
	books, records := snapshotOf(t, lib).Books, fieldsOf(t, lib)
	if len(records) != len(books) {
		t.Fatalf("%d records for %d books", len(records), len(books))
	}
	stored, err := lib.Store.Record(t.Context(), books[0].ID)
	check(t, err)
	var original marc.Record
	check(t, xml.Unmarshal(stored.Original.Data, &original))

	var untouched []marc.Field
	linked := make(map[string][]marc.Field)
	for _, f := range records[0] {
		if link := f.Get('8'); link != "" {
			linked[link] = append(linked[link], f)
		} else if f.Get('a') != "(Polyshelf)"+books[0].Key {
			untouched = append(untouched, f)
		}
	}
	if diff := cmp.Diff(original.Fields, untouched); diff != "" {
		t.Error(diff)
	}
	heading := marc.Field{Tag: "650", Ind1: ' ', Ind2: '0', Subfields: []marc.Subfield{
		{Code: '8', Value: `1\p`}, {Code: 'a', Value: "Towpaths"}, {Code: 'z', Value: "Wales"}, {Code: 'v', Value: "Maps"},
	}}
	if pair := linked[`1\p`]; len(linked) < 2 || !cmp.Equal(pair[0], heading) || pair[1].Ind1 != '1' || pair[1].Get('c') != "0.80" {
		t.Errorf("the additions are %q", linked)
	}
	for link, pair := range linked {
		if len(pair) != 2 || pair[1].Tag != "883" || pair[1].Get('a') == "" || pair[1].Get('c') == "" || len(pair[1].Get('d')) != 8 {
			t.Fatalf("%s links %q", link, pair)
		}
		shown := slices.ContainsFunc(books[0].Holdings, func(h collection.Holding) bool { return !h.Topic.Hidden && h.Topic.Name == pair[0].Get('a') })
		if link != `1\p` && (pair[0].Tag != "653" || !shown || !strings.Contains(pair[1].Get('a'), "topic model")) {
			t.Errorf("%s links %q", link, pair)
		}
	}
}

func TestImportingAnExportLosesNothingAndAddsNothing(t *testing.T) {
	for name, write := range map[string]recordWriter{"catalogue.xml": export.MARCXML, "catalogue.mrc": export.ISO2709} {
		t.Run(name, func(t *testing.T) {
			lib := reviewedSample(t)
			file, before, fields := exported(t, lib, write), snapshotOf(t, lib), fieldsOf(t, lib)
			fresh, texts := librarytest.New(t), make(fstest.MapFS)
			for _, b := range before.Books {
				texts["texts/"+b.Key+".txt"] = &fstest.MapFile{Data: []byte("This is the text of " + b.Key)}
			}
			importFiles(t, fresh, texts)
			for target, lib := range map[string]*library.Library{"same": lib, "fresh": fresh} {
				importFiles(t, lib, fstest.MapFS{name: {Data: file}})
				if diff := cmp.Diff(fields, fieldsOf(t, lib)); diff != "" {
					t.Errorf("the %s library now exports something else: %s", target, diff)
				}
				if diff := cmp.Diff(catalogued(before), catalogued(snapshotOf(t, lib))); diff != "" {
					t.Errorf("the %s library: %s", target, diff)
				}
			}
			for i, b := range snapshotOf(t, lib).Books {
				if b.Digest != before.Books[i].Digest || b.Placed != before.Books[i].Placed {
					t.Errorf("%s lost its text or its topics", b.Key)
				}
			}
		})
	}
}

// catalogued returns what a snapshot's records say.
func catalogued(s *collection.Snapshot) (books []model.Book) {
	for _, b := range s.Books {
		book := model.Book{Key: b.Key, Title: b.Title, Authors: b.Authors, Year: b.Year, Language: b.Language}
		for _, subject := range b.Subjects {
			book.Headings = append(book.Headings, subject.Heading)
		}
		books = append(books, book)
	}
	return books
}
