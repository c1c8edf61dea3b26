package marc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/polyshelf/polyshelf/model"
)

type reader func(io.Reader) iter.Seq2[model.Item, error]

// iso assembles a record from fields written as "24510$aTitle", byte for byte.
func iso(encoding byte, fields ...string) string {
	var directory, body string
	for _, f := range fields {
		content := strings.ReplaceAll(f[3:], "$", "\x1f") + "\x1e"
		directory += fmt.Sprintf("%s%04d%05d", f[:3], len(content), len(body))
		body += content
	}
	base := 25 + len(directory)
	return fmt.Sprintf("%05dnam %c22%05d a 4500%s\x1e%s\x1d", base+len(body)+1, encoding, base, directory, body)
}

func readAll(read reader, file string) (items []model.Item, errs []error) {
	for item, err := range read(strings.NewReader(file)) {
		if err != nil {
			errs = append(errs, err)
		} else {
			items = append(items, item)
		}
	}
	return items, errs
}

func only(t rapid.TB, read reader, file string) model.Item {
	t.Helper()
	items, errs := readAll(read, file)
	if len(items) != 1 || errs != nil {
		t.Fatalf("got %d items and %v", len(items), errs)
	}
	return items[0]
}

func written(t rapid.TB, write func(io.Writer, iter.Seq2[*Record, error]) error, r *Record) string {
	var out bytes.Buffer
	if err := write(&out, func(yield func(*Record, error) bool) { yield(r, nil) }); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEncodings(t *testing.T) {
	for name, tc := range map[string]struct{ file, title, warning string }{
		"MARC-8":            {iso(' ', "24500$aCanaux d'\xe2et\xe2e /"), "Canaux d'été", ""},
		"UTF-8 mislabelled": {iso(' ', "24500$aÉcluses"), "Écluses", "read as UTF-8"},
		"MARC-8 labelled a": {iso('a', "24500$aNavega\xf0c\xe4ao"), "Navegação", "read as MARC-8"},
		"recoded":           {strings.Replace(iso(' ', "24500$a\xe2Ecluses"), "\xe2", "â", 1), "Écluses", "restored"},
		"wrong offsets":     {strings.Replace(iso('a', "0011", "24500$aLocks"), "00002\x1e", "00009\x1e", 1), "Locks", "in order"},
		"Cyrillic":          {iso(' ', "24500$a\x1b(NkANAL\x1b(B 1"), "Канал 1", ""},
		"Greek":             {iso(' ', "24500$a\x1b(Sn\"rdrw\x1bs"), "λόγος", ""},
		"Hebrew":            {iso(' ', "24500$a\x1b(2qtx\x1b(B"), "ספר", ""},
		"Arabic":            {iso(' ', "24500$a\x1b(3cJGH\x1b(B"), "كتاب", ""},
		"tie and reference": {iso(' ', "24500$a\xebt\xecs &#x0E25;"), "t\u0361s ล", ""},
		"East Asian":        {iso(' ', "24500$aTea \x1b\x241!0!\x1b(B"), "Tea \ufffd", "field 245 has East Asian"},
	} {
		file := strings.Replace(tc.file, "\x1b\x1f1", "\x1b$1", 1)
		item := only(t, ReadBinary, file)
		warnings := strings.Join(item.Warnings, ";")
		if item.Record.Title != tc.title || !strings.Contains(warnings, tc.warning) || tc.warning == "" && warnings != "" {
			t.Errorf("%s: got %q with %q", name, item.Record.Title, warnings)
		}
		if string(item.Record.Original.Data) != file {
			t.Errorf("%s: the original was not kept", name)
		}
	}
}

func TestEverySerialisationAgrees(t *testing.T) {
	want := only(t, ReadBinary, iso('a', "0017", "24510$aÉcluses :$bun guide.", "650 0$aCanals$zFrance.")).Record
	for file, read := range map[string]reader{
		"\ufeff=LDR  00000nam\r\n=001  7\r\n=245\u00a0 10$a{acute}Ecluses :$bun\r\nguide.\r\n=650  \\0$aCanals$zFrance.\r\n": ReadMnemonic,
		`[{"leader":"","fields":[{"001":"7"},{"245":{"subfields":[{"a":"Écluses :"},{"b":"un guide."}]}},
		{"650":{"ind2":"0","subfields":[{"a":"Canals"},{"z":"France."}]}}]}]`: ReadJSON,
		`<m:record xmlns:m="` + Namespace + `"><m:controlfield tag="001">7</m:controlfield><m:datafield tag="245">
		<m:subfield code="a">Écluses : un guide</m:subfield></m:datafield><m:datafield tag="650" ind2="0">
		<m:subfield code="a">Canals</m:subfield><m:subfield code="z">France</m:subfield></m:datafield></m:record>`: ReadXML,
	} {
		if diff := cmp.Diff(want, only(t, read, file).Record, cmpopts.IgnoreTypes(model.Original{})); diff != "" {
			t.Errorf("%.20q: %s", file, diff)
		}
	}
}

func TestHathiTrustVolumes(t *testing.T) {
	items, errs := readAll(ReadJSON, `{"records":{"1":{"marc-xml":"<record><datafield tag='245'><subfield code='a'>Locks</subfield></datafield></record>"}},
		"items":[{"fromRecord":"1","htid":"x.1","enumcron":false},{"fromRecord":"1","htid":"x.2","enumcron":"v.2"}]}`)
	if errs != nil || len(items) != 2 || items[0].Record.Title != "Locks" || items[1].Key != "x.2" || items[1].Record.Title != "Locks, v.2" {
		t.Errorf("got %+v, %v", items, errs)
	}
}

func TestDescription(t *testing.T) {
	got := only(t, ReadBinary, iso('a',
		"008800101s1850    xx            000 0 fre d", "010  $aa  47001234",
		"1001 $aVauban, Sébastien Le Prestre,$cmarquis de,$d1633-1707.", "24510$6880-01$aKanaly /$cby V.",
		"60010$aWatt, James,$d1736-1819.", "60010$aWatt, James,$d1736-1819", "650 0$aCafés", "650 0$aCafe\u0301s.",
		"650 0$aFairs$xAnniversaries, etc.", "650 0$aMaps$zWales$vIndexes.", "650 0$aMaps$zIreland$vIndexes.",
		"650 7$aMaps$2FAST$0x", "655 7$aAtlases.$2lcgft",
		"7001 $aVerne, Jules,$d1828-$eeditor.", "7001 $aHomer.$tIliad.", "88010$6245-01$a\u200fКаналы /",
	)).Record
	var facts []string
	for _, h := range got.Headings {
		facts = append(facts, fmt.Sprintf("%s %s %s", h.Kind, h.Thesaurus, h))
	}
	facts = append(facts, fmt.Sprintf("%q", got.Authors), fmt.Sprintln(got.Title, got.ScriptTitle, got.Year, got.Language, got.Identifiers))
	if diff := cmp.Diff([]string{
		"person lcsh Watt, James, 1736-1819", "topic lcsh Cafés", "topic lcsh Fairs -- Anniversaries, etc.",
		"topic lcsh Maps -- Wales -- Indexes", "topic lcsh Maps -- Ireland -- Indexes", "topic fast Maps", "genre lcgft Atlases",
		`["Vauban, Sébastien Le Prestre, marquis de, 1633-1707" "Verne, Jules, 1828-"]`, "Kanaly Каналы 1850 fr [{lccn a47001234}]\n",
	}, facts); diff != "" {
		t.Error(diff)
	}
}

func TestABadRecordFailsAlone(t *testing.T) {
	last := iso('a', "0015", "24500$aFive")
	items, errs := readAll(ReadBinary, iso('a', "0011", "24500$aOne")+iso('a', "0012", "24500$aTwo$\xc4x")+"junk\x1d\r\n"+
		iso('a', "0011", "24500$aFour")+last[:len(last)-5])
	if len(items) != 3 || items[1].Record.Title != "Two" || items[1].Warnings == nil || items[0].Key != "1" || items[2].Key == "1" {
		t.Errorf("got %+v", items)
	}
	if got := fmt.Sprint(errs); got != "[MARC record 3: it does not begin with a MARC leader MARC record 5: it is cut short]" {
		t.Error(got)
	}
}

func TestARecordWithoutItsEndSparesTheNext(t *testing.T) {
	one, two := iso('a', "0011", "24500$aOne"), iso('a', "0012", "24500$aTwo")
	for file, want := range map[string]string{
		strings.ReplaceAll(one+two, "\x1d", ""):     "[One Two] []",
		strings.ReplaceAll(one+two, "\x1d", "\r\n"): "[One Two] []",
		one[:len(one)-4] + two:                      "[Two] [MARC record 1: it is cut short]",
	} {
		items, errs := readAll(ReadBinary, file)
		var titles []string
		for _, item := range items {
			titles = append(titles, item.Record.Title)
		}
		if got := fmt.Sprint(titles, errs); got != want {
			t.Errorf("%q: got %s", file, got)
		}
	}
}

func TestOnlyRecodingIsUndone(t *testing.T) {
	file := strings.ReplaceAll(iso('a', "24500$aTwo locks"), " ", "\u00a0")
	if items, errs := readAll(ReadBinary, file); len(errs) != 1 {
		t.Errorf("a record with no-break spaces in its leader gave %+v", items)
	}
}

func TestDamageThatEndsAFileSaysSo(t *testing.T) {
	for file, read := range map[string]reader{"<c><record><</record><record/></c>": ReadXML, "{]\n{}": ReadJSON} {
		if _, errs := readAll(read, file); len(errs) != 1 || !strings.HasSuffix(errs[0].Error(), "nothing after it was read") {
			t.Errorf("%s: got %v", file, errs)
		}
	}
}

func TestOversizedRecordsAreRefused(t *testing.T) {
	endless := strings.Repeat("x", MaxRecordSize+1)
	for opening, read := range map[string]reader{"00000": ReadBinary, `{"leader":"`: ReadJSON, "=LDR  ": ReadMnemonic} {
		if _, errs := readAll(read, opening+endless); !errors.Is(errors.Join(errs...), model.ErrTooLarge) {
			t.Errorf("%s: got %v", opening, errs)
		}
	}
}

func TestLongRecordsFitISO2709(t *testing.T) {
	want := model.Record{Title: "Locks", Description: strings.TrimSpace(strings.Repeat("écluse ", 3000))}
	record := build("k", want)
	for range 200 {
		record.Add(dataField("505", "0 ", Subfield{'a', strings.Repeat("x", 9990)}))
	}
	file := written(t, WriteBinary, record)
	if item := only(t, ReadBinary, file); len(file) > maxBinaryRecord || item.Record.Title != "Locks" || item.Warnings != nil || !strings.Contains(file, omissionNote) {
		t.Errorf("got %d bytes, %v", len(file), item.Warnings)
	}
	if got := only(t, ReadBinary, written(t, WriteBinary, build("k", want))).Record; got.Description != want.Description {
		t.Error("a long field was not continued")
	}
}

func TestImportingAnExportLosesNothing(t *testing.T) {
	words := rapid.Map(rapid.StringMatching(`[a-cÉЖ$<][a-c ,.:&é]{0,12}`), model.Tidy)
	heading := rapid.Custom(func(t *rapid.T) model.Heading {
		return model.Heading{
			Parts:     rapid.SliceOfN(rapid.StringMatching(`[A-C][a-cé]{1,5}`), 1, 3).Draw(t, "parts"),
			Kind:      kindsByTag[rapid.SampledFrom([]string{"600", "610", "611", "630", "647", "648", "650", "651", "655"}).Draw(t, "tag")],
			Thesaurus: rapid.SampledFrom([]string{"", model.LCSH, "mesh", "fast"}).Draw(t, "thesaurus"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		want := model.Record{
			Title: words.Draw(t, "title"), Authors: rapid.SliceOfDistinct(words, rapid.ID).Draw(t, "authors"),
			Year: rapid.IntRange(0, 2100).Draw(t, "year"), Language: rapid.SampledFrom([]string{"", "en", "de", "grc"}).Draw(t, "language"),
			Headings:    rapid.SliceOfDistinct(heading, model.Heading.String).Draw(t, "headings"),
			Identifiers: []model.Identifier{{Scheme: model.SchemeLCCN, Value: "a47001234"}, {Scheme: model.SchemeArchive, Value: "locks00"}},
		}
		if rapid.Bool().Draw(t, "corrected") {
			want.Original = only(t, ReadBinary, iso(' ', "1001 $aAnon.", "24510$aOld title.")).Record.Original
		}
		record, err := FromRecord("book-1", want)
		if err != nil {
			t.Fatal(err)
		}
		for _, item := range []model.Item{only(t, ReadXML, written(t, WriteXML, record)), only(t, ReadBinary, written(t, WriteBinary, record))} {
			byText := cmpopts.SortSlices(func(a, b model.Heading) bool { return a.String() < b.String() })
			if diff := cmp.Diff(want, *item.Record, byText, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(model.Original{})); diff != "" || item.Key != "book-1" {
				t.Fatal(item.Key, diff)
			}
			again, err := FromRecord(item.Key, *item.Record)
			if err != nil || len(again.Fields) != len(record.Fields) || !slices.ContainsFunc(again.Fields, func(f Field) bool { return f.key() == item.Key }) {
				t.Fatalf("a second export differs: %v, %v", again, err)
			}
		}
	})
}

// FuzzRead holds that whatever is read can be exported and read again.
func FuzzRead(f *testing.F) {
	f.Add(iso(' ', "0011", "24500$a\x1b(NkANAL\x1b(B\xe2e"))
	f.Add("=LDR  x\n=245  00$a{acute}e{U+0416}")
	f.Add(`{"fields":[{"245":{"subfields":[{"a":"x"}]}}]}`)
	f.Add(`<record><datafield tag="245"><subfield code="a">x</subfield></datafield></record>`)
	f.Fuzz(func(t *testing.T, file string) {
		for _, read := range []reader{ReadBinary, ReadMnemonic, ReadJSON, ReadXML} {
			items, _ := readAll(read, file)
			for _, item := range items {
				record, err := FromRecord("k", *item.Record)
				if err != nil {
					t.Fatal(err)
				}
				only(t, ReadXML, written(t, WriteXML, record))
				only(t, ReadBinary, written(t, WriteBinary, record))
			}
		}
	})
}
