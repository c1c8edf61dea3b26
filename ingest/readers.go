package ingest

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"

	"github.com/polyshelf/polyshelf/ingest/archivemeta"
	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/dublincore"
	"github.com/polyshelf/polyshelf/ingest/epub"
	"github.com/polyshelf/polyshelf/ingest/etext"
	"github.com/polyshelf/polyshelf/ingest/htrc"
	"github.com/polyshelf/polyshelf/ingest/jsonl"
	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/ingest/oai"
	"github.com/polyshelf/polyshelf/ingest/opf"
	"github.com/polyshelf/polyshelf/ingest/pdf"
	"github.com/polyshelf/polyshelf/ingest/plain"
	"github.com/polyshelf/polyshelf/ingest/rdf"
	"github.com/polyshelf/polyshelf/ingest/scan"
	"github.com/polyshelf/polyshelf/ingest/spreadsheet"
	"github.com/polyshelf/polyshelf/ingest/tei"
	"github.com/polyshelf/polyshelf/ingest/xhtml"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// recordReaders read the formats that may hold many items.
var recordReaders = map[format]func(io.Reader) iter.Seq2[model.Item, error]{
	marcXML:         marc.ReadXML,
	marcBinary:      marc.ReadBinary,
	marcJSON:        marc.ReadJSON,
	marcMnemonic:    marc.ReadMnemonic,
	gutenbergRDF:    rdf.Read,
	archiveXML:      archivemeta.ReadXML,
	archiveJSON:     archivemeta.ReadJSON,
	calibreOPF:      opf.Read,
	dublinCore:      dublincore.Read,
	spreadsheetRows: spreadsheet.Read,
	jsonLines:       jsonl.Read,
	oaiReply:        oai.Read,
}

// readText reads one of the book's texts.
func (b *book) readText(f *file) (model.Item, error) {
	if len(b.pages) > 0 && f == b.pages[0] {
		return b.readPages()
	}
	switch f.format {
	case djvuXML:
		return b.readScan(f, scan.ReadDjVu)
	case hOCR:
		return b.readScan(f, scan.ReadHOCR)
	case searchText:
		return b.readSearchText(f)
	case altoXML:
		pages, err := readPageFile(f)
		return model.Item{Text: pagination.Printed(pages)}, err
	case teiXML:
		return parse(f, tei.Read)
	case extractedFeatures:
		return parse(f, htrc.Read)
	case epubBook:
		return readEPUB(f)
	case webPage:
		return parse(f, xhtml.Read)
	case pdfBook:
		return readPDF(f)
	default:
		return b.readPlain(f)
	}
}

// readPlain takes a Gutenberg text's number from its file's name, which is surer
// than its header. Only such a text comes with a record.
func (b *book) readPlain(f *file) (model.Item, error) {
	item, err := parse(f, plain.Read)
	if number := etext.Number(b.stem); number != "" && item.Record != nil && (!item.Identified || b.isGutenberg()) {
		item.Record.Identifiers = nil
		etext.Identify(&item, number)
	}
	return item, err
}

// readScan joins OCR with the Archive's files about its leaves.
func (b *book) readScan(f *file, read func(io.Reader) (*scan.Book, error)) (model.Item, error) {
	ocr, err := parse(f, read)
	if err != nil {
		return model.Item{}, err
	}
	var item model.Item
	var plan scan.Plan
	consult := func(suffix string, read func(io.Reader) error) {
		if data := b.dir.find(b.stem + suffix); data != nil {
			data.claimed = true
			if err := data.read(read); err != nil {
				item.Warnings = append(item.Warnings, fmt.Sprintf("%s was left out: %v", data.name, err))
			}
		}
	}
	consult(scandataSuffix, plan.ReadScandata)
	consult(pageNumbersSuffix, plan.ReadPageNumbers)
	id := cmp.Or(b.archiveID(), ocr.Identifier, plan.Identifier)
	if id != "" {
		b.identify(&item, id)
	}
	item.Text = ocr.Text(plan, id)
	return item, nil
}

func (b *book) readSearchText(f *file) (model.Item, error) {
	indexFile := b.dir.find(b.stem + pageIndexSuffix)
	if indexFile == nil {
		return parse(f, plain.Read)
	}
	indexFile.claimed = true
	index, err := parse(indexFile, scan.ReadPageIndex)
	if err != nil {
		return model.Item{}, decode.Invalid(err, "its page index is unreadable")
	}
	return b.readScan(f, index.ReadSearchText)
}

func readEPUB(f *file) (item model.Item, err error) {
	err = f.readZip(func(archive *zip.Reader) error {
		item, err = epub.Read(func(name string, use func(io.Reader) error) error {
			member, err := archive.Open(path.Clean(name))
			if errors.Is(err, fs.ErrInvalid) {
				return fs.ErrNotExist
			}
			if err != nil {
				return err
			}
			defer member.Close()
			return use(watched{member, f.allowance.spend})
		})
		return err
	})
	return item, err
}

func readPDF(f *file) (item model.Item, err error) {
	err = f.readAt(func(r io.ReaderAt, size int64) error {
		item, err = pdf.Read(f.walker.ctx, r, size)
		return err
	})
	return item, err
}
