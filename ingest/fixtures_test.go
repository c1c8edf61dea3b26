package ingest_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// files is a tree of files by their paths.
type files map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func compressed[W io.WriteCloser](content string, writer func(io.Writer) W) string {
	var packed bytes.Buffer
	w := writer(&packed)
	must(io.WriteString(w, content))
	must(0, w.Close())
	return packed.String()
}

func gzipped(content string) string { return compressed(content, gzip.NewWriter) }

func zipped(members files) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(io.WriteString(must(w.Create(name)), members[name]))
	}
	must(0, w.Close())
	return packed.String()
}

func tarred(members files) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(0, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(members[name]))}))
		must(io.WriteString(w, members[name]))
	}
	must(0, w.Close())
	return packed.String()
}

func marcXML(number, title string) string {
	return `<record xmlns="http://www.loc.gov/MARC21/slim"><leader>00000nam a2200000 a 4500</leader><controlfield tag="001">` + number +
		`</controlfield><datafield tag="245" ind1="0" ind2="0"><subfield code="a">` + title + `</subfield></datafield></record>`
}

func archiveMeta(id string) string {
	return `<metadata><identifier>` + id + `</identifier><mediatype>texts</mediatype><title>Rough title</title></metadata>`
}

const gutenbergText = "The Project Gutenberg EBook of Locks\n\nRelease Date: 2001 [EBook #77]\n\n" +
	"*** START OF THIS PROJECT GUTENBERG EBOOK LOCKS ***\n\nwater\n\n*** END OF THIS PROJECT GUTENBERG EBOOK LOCKS ***\n"

const teiText = `<!DOCTYPE TEI.2 SYSTEM "tei.dtd" [<!ENTITY river "Trent"><!ENTITY plate SYSTEM "plate.gif" NDATA gif>]>
<TEI.2><teiHeader><fileDesc>
 <titleStmt><title><hi>Locks</hi> and Weirs: Electronic Edition</title><author>By Keeper, A.</author></titleStmt>
 <publicationStmt><date>1998</date></publicationStmt>
 <sourceDesc><bibl><pubPlace>Derby :</pubPlace><date>c1850.</date></bibl></sourceDesc></fileDesc>
 <profileDesc><langUsage><language id="fr">French</language></langUsage>
 <textClass><keywords scheme="lcsh"><list><item>Canals -- England.</item></list></keywords></textClass></profileDesc></teiHeader>
<text><body><pb n="[i]"/><head>Locks</head><p>The &river; is navi<g ref="char:EOLhyphen"/>ga∣ble
 <pb n="2"/> to <choice><sic>Burten</sic><corr>Burton</corr></choice> <gap extent="1 word"><desc>lost</desc></gap> by<lb/>bar<lb break="no"/>
 ge.</p><pb/><pb n="4"/><lg><l>One</l><l>Tw&omacr;</l></lg></body></text></TEI.2>`

func djvuXML(wordsByLeaf map[int]string) string {
	var pages strings.Builder
	for _, leaf := range slices.Sorted(maps.Keys(wordsByLeaf)) {
		fmt.Fprintf(&pages, `<OBJECT><PARAM name="PAGE" value="x_%04d.djvu"/><LINE><WORD>%s</WORD></LINE></OBJECT>`, leaf, wordsByLeaf[leaf])
	}
	return "<DjVuXML><BODY>" + pages.String() + "</BODY></DjVuXML>"
}

// hOCR has a page for each word, and an element for each letter.
func hOCR(words ...string) string {
	var pages strings.Builder
	for _, word := range words {
		pages.WriteString(`<div class="ocr_page"><div class="ocr_carea"><span class="ocr_header"><span class="ocrx_word">`)
		for _, letter := range word {
			fmt.Fprintf(&pages, "\n <span class='ocrx_cinfo'>%c</span>", letter)
		}
		pages.WriteString("</span></span></div></div>")
	}
	return "<html><head><title>OCR</title></head><body>" + pages.String() + "</body></html>"
}

// scandata hides leaves 0 and 2 of four.
const scandata = `<book><pageData>
<page leafNum="0"><addToAccessFormats>false</addToAccessFormats></page><page leafNum="1"/>
<page leafNum="2"><addToAccessFormats>false</addToAccessFormats></page><page leafNum="3"/></pageData></book>`

func altoXML(word string) string {
	return `<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout><Page><TextBlock><TextLine><String CONTENT="` + word +
		`"/><String CONTENT=","/><String CONTENT="ca"/><HYP CONTENT="¬"/></TextLine><TextLine><String CONTENT="nal"/></TextLine></TextBlock></Page></Layout></alto>`
}

// metsXML lists pages backwards, with the labels 11, 12 and so on.
func metsXML(attributes string, pages ...string) string {
	var list, structure string
	for i, page := range pages {
		list += fmt.Sprintf(`<file ID="f%d"><FLocat href="%s"/></file>`, i, page)
		structure = fmt.Sprintf(`<div ORDER="%d" ORDERLABEL="%d"><fptr FILEID="f%d"/></div>`, i+1, i+11, i) + structure
	}
	return "<mets " + attributes + "><fileSec><fileGrp>" + list + `</fileGrp></fileSec><structMap TYPE="PHYSICAL"><div>` + structure + "</div></structMap></mets>"
}

const extractedFeatures = `{"htid": "x.ark:/1/b", "metadata": {"schemaVersion": "3", "title": "Locks /", "pubDate": 1850, "contributor": {"name": "Keeper, A."}},
"features": {"pages": [{"body": null}, {"header": {"tokenPosCount": {"LOCKS": {"NN": 1}}},
"body": {"tokenPosCount": {"lock": {"NN": 1, "VB": 1}, "-LRB-": {"X": 1}, ",": {",": 3}, "barge": {"NN": 1}}}}]}}`

// epubFiles has two chapters, and extra files for the manifest's given item.
func epubFiles(item string, extra files) files {
	book := files{
		"mimetype":               "application/epub+zip",
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="o/book.opf"/></rootfiles></container>`,
		"o/book.opf": `<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>Locks</dc:title></metadata><manifest>` + item +
			`<item id="2" href="a.xhtml" media-type="application/xhtml+xml"/><item id="1" href="text/z%20z.xhtml" media-type="application/xhtml+xml"/>` +
			`</manifest><spine><itemref idref="1"/><itemref idref="2"/></spine></package>`,
		"o/text/z z.xhtml": `<html><head><title/></head><body><p id="p1">first <a id="p2"/>second</p></body></html>`,
		"o/a.xhtml":        `<html><body><p>third</p></body></html>`,
	}
	maps.Copy(book, extra)
	return book
}

// pdfOf has a page for each content stream, labelled from "iv".
func pdfOf(streams ...string) string {
	var kids, objects strings.Builder
	for i, stream := range streams {
		fmt.Fprintf(&kids, "%d 0 R ", 10+2*i)
		fmt.Fprintf(&objects, "%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>> endobj\n", 10+2*i, 11+2*i)
		fmt.Fprintf(&objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 11+2*i, len(stream), stream)
	}
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R/PageLabels<</Nums[0<</S/r/St 4>>]>>>> endobj
2 0 obj <</Type/Pages/Count %d/Kids[%s]>> endobj
3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
4 0 obj <</Title(Locks)>> endobj
%strailer <</Root 1 0 R/Info 4 0 R>>
%%%%EOF`, len(streams), &kids, &objects)
}

func pdfLines(lines ...string) string {
	return "BT /F 12 Tf 14 TL 20 200 Td (" + strings.Join(lines, ") Tj T* (") + ") Tj ET"
}
