package scan

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/ingest/xhtml"
)

// logicalPage matches the property that gives a page's printed number.
var logicalPage = regexp.MustCompile(`\blpageno\s+"?([^";]+)`)

// ReadHOCR reads an hOCR file of any number of pages.
func ReadHOCR(r io.Reader) (*Book, error) {
	var h hocrReader
	for token, err := range xhtml.Tokens(decode.UTF8(r)) {
		if err := cmp.Or(err, h.Err()); err != nil {
			return nil, err
		}
		h.read(token)
	}
	pages, err := h.Pages()
	if err == nil && h.page.IsOpen() {
		err = io.ErrUnexpectedEOF
	}
	return &Book{Pages: pages}, err
}

type hocrReader struct {
	prose.Builder
	page, word xhtml.Extent
}

func (h *hocrReader) read(token html.Token) {
	h.page.Follow(token)
	h.word.Follow(token)
	switch {
	case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
		h.open(token)
	case token.Type != html.TextToken || !h.page.IsOpen():
	case h.word.IsOpen():
		// A word may have an element for each letter, with space between them.
		h.Write(strings.TrimSpace(token.Data))
	default:
		h.Write(token.Data)
	}
}

func (h *hocrReader) open(tag html.Token) {
	switch class := xhtml.Attr(tag, "class"); {
	case xhtml.HasWord(class, "ocrx_word", "ocr_word"):
		h.Break(prose.Space)
		h.word = xhtml.ExtentOf(tag)
	case xhtml.HasWord(class, "ocr_page"):
		label := ""
		if m := logicalPage.FindStringSubmatch(xhtml.Attr(tag, "title")); m != nil {
			label = m[1]
		}
		h.Turn(label)
		h.page = xhtml.ExtentOf(tag)
	case xhtml.HasWord(class, "ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"):
		h.Break(prose.Line)
	case xhtml.HasWord(class, "ocr_par", "ocr_carea", "ocrx_block"):
		h.Break(prose.Paragraph)
	}
}
