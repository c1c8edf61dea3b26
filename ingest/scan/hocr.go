package scan

import (
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/ingest/xhtml"
)

// ReadHOCR reads an hOCR file of any number of pages.
func ReadHOCR(r io.Reader) (*Book, error) {
	z := html.NewTokenizer(decode.UTF8(r))
	z.SetMaxBuf(decode.MaxText)
	var h hocrReader
	for h.Err() == nil && z.Next() != html.ErrorToken {
		h.read(z.Token())
	}
	if err := z.Err(); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	pages, err := h.Pages()
	if err == nil && h.inPage {
		err = io.ErrUnexpectedEOF
	}
	return &Book{Pages: pages}, err
}

type hocrReader struct {
	prose.Builder
	inPage bool
	// divs and spans count the open elements of the page, and of the word.
	divs, spans int
}

func (h *hocrReader) read(token html.Token) {
	switch {
	case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
		h.open(token)
	case token.Type == html.EndTagToken && token.DataAtom == atom.Div:
		h.divs--
		h.inPage = h.inPage && h.divs > 0
	case token.Type == html.EndTagToken && token.DataAtom == atom.Span:
		h.spans = max(h.spans-1, 0)
	case token.Type != html.TextToken || !h.inPage:
	case h.spans > 0:
		// A word may have an element for each letter, with space between them.
		h.Write(strings.TrimSpace(token.Data))
	default:
		h.Write(token.Data)
	}
}

func (h *hocrReader) open(tag html.Token) {
	opened := 0
	if tag.Type == html.StartTagToken {
		opened = 1
	}
	switch class := xhtml.Attr(tag, "class"); {
	case xhtml.HasWord(class, "ocrx_word", "ocr_word"):
		h.Break(prose.Space)
		h.spans = opened
	case xhtml.HasWord(class, "ocr_page"):
		h.Turn("")
		h.inPage, h.divs = opened > 0, 0
	case xhtml.HasWord(class, "ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"):
		h.Break(prose.Line)
	case xhtml.HasWord(class, "ocr_par", "ocr_carea", "ocrx_block"):
		h.Break(prose.Paragraph)
	case h.spans > 0 && tag.DataAtom == atom.Span:
		h.spans += opened
	}
	if tag.DataAtom == atom.Div {
		h.divs += opened
	}
}
