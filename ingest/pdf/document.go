package pdf

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

var errGarbled = errors.New("the PDF's fonts do not say which letters they show, so its text comes out as nonsense; it needs OCR")

// document is an open PDF.
type document struct {
	pdfium.Pdfium
	handle references.FPDF_DOCUMENT
}

func (d document) readPages(progress func()) (model.Item, error) {
	count, err := d.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.handle})
	if err != nil {
		return model.Item{}, err
	}
	var book prose.Builder
	var legible, garbled, damaged int
	for i := 0; i < count.PageCount && book.Err() == nil; i++ {
		book.Turn(d.label(i))
		switch text, err := d.text(i); {
		case errors.Is(err, errGarbled):
			garbled++
		case err != nil:
			damaged++
		case strings.TrimSpace(text) != "":
			legible++
			book.WriteVerbatim(paragraphs(text))
		}
		progress()
	}
	pages, err := book.Pages()
	switch {
	case err != nil:
		return model.Item{}, err
	case garbled > legible:
		return model.Item{}, errGarbled
	case legible == 0 && damaged > 0:
		return model.Item{}, errors.New("the PDF's pages are damaged")
	case legible == 0:
		return model.Item{}, errors.New("the PDF has images only, and no text layer; it needs OCR first")
	}
	item := model.Item{Text: pagination.Printed(pages)}
	if lost := garbled + damaged; lost > 0 {
		item.Warnings = []string{fmt.Sprintf("the text of %d of its %d pages could not be read", lost, len(pages))}
	}
	return item, nil
}

func (d document) text(index int) (string, error) {
	page := requests.Page{ByIndex: &requests.PageByIndex{Document: d.handle, Index: index}}
	loaded, err := d.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	defer d.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}) //nolint:errcheck // Closing the instance frees it anyway.
	length, err := d.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil || length.Count <= 0 {
		return "", err
	}
	text, err := d.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: length.Count})
	if err != nil {
		return "", err
	}
	if hasOddSigns(text.Text) || !isMostlyLowerCase(text.Text) && d.isUnmapped(loaded.TextPage, length.Count) {
		return "", errGarbled
	}
	return text.Text, nil
}

// isUnmapped reports whether PDFium had to guess at most of a page's characters,
// judging by a few. Its guess is right for a font that is laid out as ASCII.
func (d document) isUnmapped(page references.FPDF_TEXTPAGE, length int) bool {
	const tries = 16
	guesses := 0
	for i := range tries {
		char, err := d.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: page, Index: i * length / tries})
		if err == nil && char.HasUnicodeMapError {
			guesses++
		}
	}
	return 2*guesses > tries
}

// label returns "" for a page without one, which PDFium takes for an error.
func (d document) label(index int) string {
	label, err := d.FPDF_GetPageLabel(&requests.FPDF_GetPageLabel{Document: d.handle, Page: index})
	if err != nil {
		return ""
	}
	return label.Label
}

// idleProperty matches what programs fill in when their users do not.
var idleProperty = regexp.MustCompile(`(?i)^(?:untitled.*|unknown|user|admin\w*|owner|microsoft word - .*|.*\.(?:pdf|docx?|odt|rtf|tex|dvi|indd|qx[dp]|tiff?|ps))$`)

func (d document) record() *model.Record {
	record := &model.Record{Title: d.property("Title"), Description: d.property("Subject")}
	for name := range strings.SplitSeq(d.property("Author"), ";") {
		record.AddAuthor(strings.TrimSpace(name))
	}
	return record
}

func (d document) property(name string) string {
	property, err := d.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: d.handle, Tag: name})
	if err != nil || idleProperty.MatchString(property.Value) {
		return ""
	}
	return model.Tidy(property.Value)
}
