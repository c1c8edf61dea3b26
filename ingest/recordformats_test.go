package ingest_test

import (
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/ingest/archivemeta"
	"github.com/polyshelf/polyshelf/ingest/dublincore"
	"github.com/polyshelf/polyshelf/ingest/oai"
	"github.com/polyshelf/polyshelf/ingest/opf"
	"github.com/polyshelf/polyshelf/ingest/rdf"
	"github.com/polyshelf/polyshelf/ingest/spreadsheet"
	"github.com/polyshelf/polyshelf/model"
)

var recordCases = map[string]struct {
	read       func(io.Reader) iter.Seq2[model.Item, error]
	file, want string
}{
	"Gutenberg's catalogue": {
		spreadsheet.Read,
		"Text#,Issued,Title,Language,Authors,Subjects\n7,2001-01-01,\"Locks\nA Guide\",en; fr,\"B, b [Translator]; A, a\",Canals -- Wales; Weirs\n" +
			"\"1,008\",,Weirs : $b a list,,,\n",
		`pg7|Locks: A Guide|["A, a" "B, b"]|0|en|[Canals -- Wales Weirs] pg1008|Weirs : a list|[]|0||[]`,
	},
	"a spreadsheet as people save it": {
		spreadsheet.Read,
		"Our books\r\n;;\r\nFile Name;TITLE;Author(s);Date;Subject 1;Subject 2\r\n\r\nc:\\x\\a.txt;\xc9cluses;A, a;24.11.1859;Canals;Weirs\r\n;;\r\n",
		`a|Écluses|["A, a"]|1859||[Canals Weirs]`,
	},
	"bad rows": {
		spreadsheet.Read, "id,title\na,\"Open\nb,The 6\" lock\nc,Locks, weirs\nd,\n",
		`line 2: a quotation mark is not closed b|The 6" lock|[]|0||[] line 4: the row has 3 cells and the header 2; ` +
			`put quotation marks around any cell that contains ',' line 5: the row has no title`,
	},
	"no catalogue": {spreadsheet.Read, "x,y\n1,2\n", `not a catalogue: none of the first 50 rows is a header with a "Title" column`},
	"Calibre": {
		opf.Read,
		`<package><metadata><title>Locks</title><title id="s">A Guide</title><meta refines="#s" property="title-type">subtitle</meta>
		<creator file-as="A, a">a A</creator><contributor role="bkp">calibre</contributor><date>1858-12-31T23:00:00+00:00</date>
		<language>eng</language><subject>Canals</subject></metadata></package>`,
		`|Locks: A Guide|["A, a"]|1859|en|[Canals]`,
	},
	"Dublin Core": {
		dublincore.Read,
		`<list><dc><identifier>a1</identifier><title>Locks</title><creator><Seq><li>A</li><li>B</li></Seq></creator><subject>Canals--Wales; Weirs</subject>
		<subject type="dcterms:LCC">TC</subject></dc><dublin_core><dcvalue element="title">Weirs</dcvalue><dcvalue element="identifier">b2</dcvalue>
		<dcvalue element="date" qualifier="accessioned">2020</dcvalue><dcvalue element="date" qualifier="issued">1859</dcvalue></dublin_core></list>`,
		`a1|Locks|["A" "B"]|0||[Canals -- Wales Weirs] b2|Weirs|[]|1859||[]`,
	},
	"Dublin Core with markup, and without a title": {
		dublincore.Read,
		`<list><dc><identifier>a1</identifier><title>The <i>Beagle</i> at sea</title></dc><dc><creator>A</creator></dc></list>`,
		`a1|The Beagle at sea|[]|0||[] Dublin Core record 2: it has no title`,
	},
	"Gutenberg's RDF": {
		rdf.Read,
		`<RDF><ebook about="ebooks/7"><title>Locks</title><issued>2001-01-01</issued><creator><agent><name>A, a</name><birthdate>1800</birthdate></agent></creator>
		<subject><Description><value>Canals</value><memberOf resource="x/LCSH"/></Description></subject>
		<subject><Description><value>TC</value><memberOf resource="x/LCC"/></Description></subject></ebook></RDF>`,
		`pg7|Locks|["A, a, 1800-"]|0||[Canals]`,
	},
	"the Archive's XML": {
		archivemeta.ReadXML,
		`<metadata><subject>Canals.</subject><identifier>locks00</identifier><title>Locks</title><creator>880-01 A, a</creator>
		<contributor>A library</contributor><subject>Weirs</subject></metadata>`,
		`locks00|Locks|["A, a"]|0||[Canals Weirs]`,
	},
	"the Archive's JSON": {
		archivemeta.ReadJSON, `{"metadata":{"identifier":"locks00","title":["Locks"],"year":1859,"language":"Welsh"}}`, `locks00|Locks|[]|1859|cy|[]`,
	},
	"OAI-PMH": {
		oai.Read,
		`<OAI-PMH><ListRecords><record><header status="deleted"><identifier>oai:x:1</identifier></header></record><record><header>
		<identifier>oai:x:2</identifier></header><metadata>` + marcXML("2", "Locks") + `</metadata></record></ListRecords></OAI-PMH>`,
		`oai-x-2|Locks|[]|0||[]`,
	},
}

func TestRecordReaders(t *testing.T) {
	for name, tc := range recordCases {
		var got []string
		for item, err := range tc.read(strings.NewReader(tc.file)) {
			if err != nil {
				got = append(got, err.Error())
				continue
			}
			r := item.Record
			got = append(got, fmt.Sprintf("%s|%s|%q|%d|%s|%v", item.Key, r.Title, r.Authors, r.Year, r.Language, r.Headings))
		}
		if got := strings.Join(got, " "); got != tc.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, tc.want)
		}
	}
}

func FuzzRecordReaders(f *testing.F) {
	for name, tc := range recordCases {
		f.Add(name, tc.file)
	}
	f.Fuzz(func(t *testing.T, name, file string) {
		tc, ok := recordCases[name]
		if !ok {
			return
		}
		for item, err := range tc.read(strings.NewReader(file)) {
			if err == nil && (len(item.Record.Original.Data) == 0 || strings.ContainsAny(item.Record.Title, "\x00\n")) {
				t.Fatalf("got %+v", item.Record)
			}
		}
	})
}
