package ingest_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/model"
)

func TestTEI(t *testing.T) {
	checkWalks(t, map[string]walkCase{
		"P4": {
			files{"a.xml": teiText},
			[]string{"a Locks and Weirs [i:Locks\n\nThe Trent is navigable] [2:to Burten […] by\nbarge.] [:] [4:One\nTwō]"},
		},
		"P5 without pages": {
			files{"a.tei.xml": `<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><p>water</p></text></TEI>`},
			[]string{"a [:water]"},
		},
		"pictures and a title in capitals": {
			files{"a.xml": `<TEI><teiHeader><fileDesc><titleStmt><title>LOCKS OF<hi>THE TRENT</hi></title></titleStmt>
				<sourceDesc><title>Locks of the Trent</title></sourceDesc></fileDesc></teiHeader>
				<text><figure><p>[Cover Image]</p></figure><pb n="1"/><figure>A lock [Frontispiece Image]</figure><p>[An image of it]</p></text></TEI>`},
			[]string{"a Locks of the Trent [1:A lock\n\n[An image of it]]"},
		},
		"capitals": {
			files{"a.xml": `<ETS><HEADER><FILEDESC><TITLESTMT><TITLE>Locks / by a keeper</TITLE></TITLESTMT></FILEDESC></HEADER>` +
				`<EEBO><IDG>7</IDG><TEXT><PB N="1"/><P>water</P></TEXT></EEBO></ETS>`},
			[]string{"a Locks [1:water]"},
		},
	})
	want := &model.Record{
		Title: "Locks and Weirs", Authors: []string{"Keeper, A."}, Year: 1850, Place: "Derby",
		Headings: []model.Heading{{Parts: []string{"Canals", "England"}, Kind: model.HeadingTopic, Thesaurus: model.LCSH}},
	}
	if diff := cmp.Diff(want, only(t, files{"a.xml": teiText}).Record); diff != "" {
		t.Error(diff)
	}
}

func TestEPUBAndHTML(t *testing.T) {
	paged := []string{"a ~Locks [i:first] [2:second] [3:third]"}
	checkWalks(t, map[string]walkCase{
		"EPUB 3": {files{"a.epub": zipped(epubFiles(`<item id="n" href="text/nav.xhtml" properties="nav"/>`, files{
			"o/text/nav.xhtml": `<html><nav epub:type="toc"><a href="z%20z.xhtml">Chapter</a></nav><nav epub:type="page-list">` +
				`<a href="z%20z.xhtml#p1">i</a><a href="z%20z.xhtml#p2">2</a><a href="../a.xhtml">3</a></nav></html>`,
		}))}, paged},
		"EPUB 2": {files{"a.epub": zipped(epubFiles(`<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/>`, files{
			"o/toc.ncx": `<ncx><pageList><pageTarget value="1"><navLabel><text>[i]</text></navLabel><content src="text/z%20z.xhtml#p1"/></pageTarget>` +
				`<pageTarget><navLabel><text>2</text></navLabel><content src="text/z%20z.xhtml#p2"/></pageTarget></pageList></ncx>`,
			"o/a.xhtml": `<p><span epub:type="pagebreak">3</span>third</p>`,
		}))}, paged},
		"a page both listed and marked": {files{"a.epub": zipped(epubFiles(`<item id="n" href="nav.xhtml" properties="nav"/>`, files{
			"o/nav.xhtml": `<nav epub:type="page-list"><a href="text/z%20z.xhtml#p1">i</a><a href="text/z%20z.xhtml#p2">2</a><a href="a.xhtml">3</a></nav>`,
			"o/a.xhtml":   `<p><span class="pagenum">[3]</span><![CDATA[third]]></p>`,
		}))}, paged},
		"a chapter of another type, and one that is not there": {files{"a.epub": zipped(epubFiles("", files{
			"o/book.opf": `<package><manifest><item id="1" href="a.xhtml" media-type="text/x-oeb1-document"/></manifest>` +
				`<spine><itemref idref="1"/><itemref idref="2"/></spine></package>`,
		}))}, []string{"a [:third] (warned)"}},
		"marks that are never closed": {
			files{"a.html": `<img class=pagenum title=1>one<a class=pagenum title=2>two<span class=pagenum><a class=pageno>3</a></span>three<p>four`},
			[]string{"a [1:one] [2:two] [3:three\n\nfour]"},
		},
		"an empty package":      {files{"a.epub": zipped(epubFiles("", files{"o/book.opf": ""}))}, []string{"top/a.epub: o/book.opf: it is empty"}},
		"ruby without end tags": {files{"a.html": `<p><ruby>lock<rt>rokku</ruby> and weir`}, []string{"a [:lock and weir]"}},
		"DRM": {files{"a.epub": zipped(epubFiles("", files{
			"META-INF/encryption.xml": `<encryption><EncryptedData><CipherData><CipherReference URI="o/a.xhtml"/></CipherData></EncryptedData></encryption>`,
		}))}, []string{"top/a.epub: its text is encrypted (DRM)"}},
		"HTML": {
			files{"a.htm": "<meta charset=koi8-r><title>Locks</title><style>p{}</style><nav>Home</nav><h1>\xd7\xcf\xc4\xc1</h1>a<b>n</b>d<br>a &amp; b<script>x</script>"},
			[]string{"a ~Locks [:вода\n\nand\na & b]"},
		},
		"Gutenberg's HTML": {
			files{"a.html": "<pre>" + gutenbergText[:123] + `</pre><p>one <span class="pagenum">[Pg 2]</span>two</p><pre>` + gutenbergText[131:] + "</pre>"},
			[]string{"pg77! ~Locks [:one] [2:two]"},
		},
	})
}

func TestPDF(t *testing.T) {
	checkWalks(t, map[string]walkCase{
		"text": {
			files{"a.pdf": pdfOf(pdfLines("the navi-", "gable river"), "", pdfLines("foam"))},
			[]string{"a ~Locks [iv:the navi-\ngable river] [v:] [vi:foam]"},
		},
		"images": {files{"a.pdf": pdfOf("0 0 9 9 re f")}, []string{"top/a.pdf: the PDF has images only, and no text layer; it needs OCR first"}},
		"junk": {
			files{"a.pdf": pdfOf(pdfLines(`#$% &7+ !"#`))},
			[]string{"top/a.pdf: the PDF's fonts do not say which letters they show, so its text comes out as nonsense; it needs OCR"},
		},
		"cut": {files{"a.pdf": pdfOf("")[:60]}, []string{"top/a.pdf: the PDF is damaged or cut short"}},
	})
}

// A page's text, number and scan must stay together when leaves are hidden.
func TestScansJoinOnLeaf(t *testing.T) {
	numbers := `{"pages": [{"leafNum": 1, "pageNumber": "5", "confidence": null}, {"leafNum": 3, "pageNumber": "6"}]}`
	want := []model.Page{
		{Text: "déjà", Label: "5", ScanURL: "https://archive.org/details/x/page/leaf1"},
		{Text: "last", Label: "6", ScanURL: "https://archive.org/details/x/page/leaf3"},
	}
	for name, text := range map[string]files{
		"DjVu XML":             {"x_djvu.xml": djvuXML(map[int]string{1: "déjà", 3: "last"})},
		"hOCR of all leaves":   {"x_hocr.html": hOCR("card", "déjà", "tissue", "last")},
		"hOCR of shown leaves": {"x_chocr.html.gz": gzipped(hOCR("déjà", "last"))},
		"search text, by code points": {
			"x_hocr_searchtext.txt.gz": gzipped("çärd\ndéjà\ntissue\nlast\n"),
			"x_hocr_pageindex.json.gz": gzipped("[[0,5,0,0],[5,10,0,0],[10,17,0,0],[17,21,0,0]]"),
		},
	} {
		for _, plan := range []files{{"x_scandata.xml": scandata}, {}} {
			item := files{"x_meta.xml": archiveMeta("x"), "x_page_numbers.json": numbers}
			maps.Copy(item, text)
			maps.Copy(item, plan)
			if diff := cmp.Diff(want, only(t, item).Text.Pages); diff != "" {
				t.Errorf("%s, with %d scandata:\n%s", name, len(plan), diff)
			}
		}
	}
}

func TestHOCR(t *testing.T) {
	checkWalks(t, map[string]walkCase{
		"saved again as XML": {files{"a.hocr": strings.Replace(hOCR("one"), "<title>OCR</title>", "<title/>", 1)}, []string{"a [:one]"}},
		"other elements, and a printed number": {
			files{"a.hocr": `<section class="ocr_page" title='ppageno 0; lpageno "iv"'><div class="ocr_par">one</div><div class="ocr_par">two</div></section>`},
			[]string{"a [iv:one\n\ntwo]"},
		},
		"page numbers of a few leaves": {
			files{"a_hocr.html": hOCR("one", "two", "three"), "a_page_numbers.json": `{"pages": [{"leafNum": 1, "pageNumber": "5"}]}`},
			[]string{"a [:one] [5:two] [:three]"},
		},
	})
}

func TestAFileForEachPage(t *testing.T) {
	hathiZip := zipped(files{"39/00000002.txt": "two", "39/00000001.txt": "", "39/00000003.txt": "three"})
	hathiMETS := metsXML(`OBJID="mdp.39" PROFILE="hathitrust"`, "00000001.txt", "00000002.txt", "00000003.txt")
	checkWalks(t, map[string]walkCase{
		"ALTO with METS": {
			files{"k/mets.xml": metsXML("", "ocr/z.xml", "ocr/a.xml"), "k/ocr/z.xml": altoXML("one"), "k/ocr/a.xml": altoXML("two"), "k/img/z.tif": "x"},
			[]string{"k [11:one, ca-\nnal] [12:two, ca-\nnal]"},
		},
		"METS with escaped addresses and parts of pages": {
			files{
				"k/mets.xml": strings.ReplaceAll(metsXML("", "z%20z.xml", "a.xml"), "/></div>", `/><div TYPE="column"/></div>`),
				"k/z z.xml":  altoXML("one"), "k/a.xml": altoXML("two"),
			},
			[]string{"k [11:one, ca-\nnal] [12:two, ca-\nnal]"},
		},
		"two volumes in one folder": {
			files{"39.zip": hathiZip, "39.mets.xml": hathiMETS, "40/00000001.txt": "four", "40.mets.xml": metsXML("", "00000001.txt")},
			[]string{"mdp.39! [11:] [12:two] [13:three]", "40 [11:four]"},
		},
		"ALTO alone, one page damaged": {
			files{"k/alto/p10.xml": altoXML("ten"), "k/alto/p9.xml": altoXML("nine"), "k/alto/p11.xml": "<alto><Page>"},
			[]string{"k [:nine, ca-\nnal] [:ten, ca-\nnal] [:] (warned)"},
		},
		"hOCR pages":   {files{"k/1.hocr": hOCR("one"), "k/2.hocr": hOCR("two")}, []string{"k [:one] [:two]"}},
		"hOCR volumes": {files{"v1.hocr": hOCR("a", "b"), "v2.hocr": hOCR("c", "d")}, []string{"v1 [:a] [:b]", "v2 [:c] [:d]"}},
		"HathiTrust":   {files{"39.zip": hathiZip, "39.mets.xml": hathiMETS}, []string{"mdp.39! [11:] [12:two] [13:three]"}},
		"another volume's METS": {
			files{"39.zip": hathiZip, "40.mets.xml": hathiMETS},
			[]string{"39 [:] [:two] [:three]", "top/40.mets.xml: this METS document lists 3 pages, but their text files are not with it"},
		},
	})
}

func TestExtractedFeatures(t *testing.T) {
	volume := files{"x.json": extractedFeatures}
	checkWalks(t, map[string]walkCase{"words": {volume, []string{"x.ark-1-b! ~Locks [:] [:barge lock lock]"}}})
	if item := only(t, volume); !item.Text.CountsOnly || item.Record.Year != 1850 || item.Record.Authors[0] != "Keeper, A." {
		t.Errorf("got %+v and %+v", item.Text, item.Record)
	}
}

func TestTellsRecordFormatsApart(t *testing.T) {
	const dc = `<dc xmlns:d="http://purl.org/dc/elements/1.1/"><d:title>Locks</d:title></dc>`
	for name, content := range map[string]string{
		"iso2709.dat": "00048nam a2200037 a 4500245001000000\x1e00\x1faLocks\x1e\x1d",
		"marc.json":   `[{"leader": "00000nam a2200000 a 4500", "fields": [{"245": {"ind1": "0", "ind2": "0", "subfields": [{"a": "Locks"}]}}]}]`,
		"marc.txt":    "=LDR  00000nam a2200000 a 4500\n=245  00$aLocks\n",
		"dc.xml":      dc,
		"oai.xml": `<OAI-PMH><ListRecords><record><header><identifier>oai:x:1</identifier></header><metadata>` +
			marcXML("1", "Locks") + `</metadata></record></ListRecords></OAI-PMH>`,
		"item.json": `{"metadata": {"identifier": "x", "mediatype": "texts", "title": "Locks"}, "files": []}`,
	} {
		if got := outline(files{name: content}.walk(t.Context())); len(got) != 1 || !strings.Contains(got[0], " Locks") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestADamagedFirstRecordSparesTheRest(t *testing.T) {
	const record = "00062nam a2200049 a 4500001000200000245001000002\x1e7\x1e00\x1faLocks\x1e\x1d"
	checkWalks(t, map[string]walkCase{
		"ISO 2709": {files{"a.mrc": record[9:] + record}, []string{"top/a.mrc: MARC record 1: it does not begin with a MARC leader", "7 Locks"}},
	})
}
