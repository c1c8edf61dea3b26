package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/marc"
)

// headSize is how much of a file tells its format.
const headSize = 64 << 10

// sniff works out the file's format from its name and its first bytes.
func (f *file) sniff() error {
	if f.format = formatByName(f.name); f.format == image || f.format == companion && !f.isData() {
		return nil
	}
	head, err := f.head()
	if f.decompress = decompressorFor(head); f.decompress != nil {
		head, err = f.head()
	}
	switch {
	case f.format == companion:
		return nil
	case err != nil:
		return err
	}
	f.format, err = formatByContent(head, f.name, f.ext())
	return err
}

func (f *file) head() ([]byte, error) {
	var head bytes.Buffer
	err := f.readCounting(func(int64) {}, func(r io.Reader) error {
		_, err := head.ReadFrom(io.LimitReader(r, headSize))
		return err
	})
	return head.Bytes(), err
}

var (
	htmlOpening  = regexp.MustCompile(`(?i)<(?:!doctype html|html|body)\b`)
	ocrPageClass = regexp.MustCompile(`class=["']?ocr_page|name=["']ocr-system`)
)

func formatByContent(head []byte, name, ext string) (format, error) {
	if found := formatBySignature(head, ext); found != unknown {
		return found, nil
	}
	text := strings.TrimSpace(decode.Text(head))
	if text == "" && len(head) < headSize {
		if bytes.IndexByte(head, '\f') >= 0 {
			return unknown, errNoText
		}
		return unknown, errEmpty
	}
	if found := formatByOpening(text); found != unknown {
		return found, nil
	}
	if slices.Contains([]string{".xlsx", ".xls", ".ods"}, ext) {
		return unknown, errors.New("it is a workbook; save it as CSV")
	}
	if decode.IsBinary(text) {
		return unknown, fmt.Errorf("it holds binary data, not %s", expectedContent(ext))
	}
	if strings.HasSuffix(strings.ToLower(name), searchTextSuffix) {
		return searchText, nil
	}
	if found := formatByExtension(ext); found != unknown {
		return found, nil
	}
	switch {
	case strings.HasPrefix(text, "<"):
		return formatOfMarkup(text)
	case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
		return formatOfJSON(text)
	case ext == "":
		return plainText, nil
	}
	return unknown, fmt.Errorf("it does not hold %s", expectedContent(ext))
}

// formatByExtension serves where a file's opening has not told.
func formatByExtension(ext string) format {
	switch ext {
	case ".txt", ".text", ".md", ".utf8", ".utf-8", ".asc":
		return plainText
	case ".csv", ".tsv", ".tab":
		return spreadsheetRows
	case ".jsonl", ".ndjson":
		return jsonLines
	case ".html", ".htm", ".xhtml":
		return webPage
	case ".mrc", ".marc":
		return marcBinary
	}
	return unknown
}

func expectedContent(ext string) string {
	switch ext {
	case ".txt":
		return "text"
	case ".pdf", ".epub", ".xml", ".json", ".zip", ".csv":
		return "the " + strings.ToUpper(ext[1:]) + " that its name promises"
	}
	return "a book or a record in any format that Polyshelf reads"
}

// formatBySignature knows the binary formats.
func formatBySignature(head []byte, ext string) format {
	start := string(head[:min(len(head), 512)])
	switch {
	case strings.Contains(start, "%PDF-") && (ext == ".pdf" || start[0] == '%'):
		return pdfBook
	case strings.HasPrefix(start, "PK\x03\x04") || strings.HasPrefix(start, "PK\x05\x06"):
		if ext == ".epub" || strings.Contains(start, "mimetypeapplication/epub+zip") {
			return epubBook
		}
		if slices.Contains([]string{".docx", ".xlsx", ".pptx", ".odt", ".ods"}, ext) {
			return unknown
		}
		return zipArchive
	case len(start) > 262 && start[257:262] == "ustar" && strings.Contains(start, "\x00"):
		return tarArchive
	case marc.IsBinary(head), formatByExtension(ext) == marcBinary && bytes.IndexByte(head, '\x1e') >= 0: // Its first record may be damaged.
		return marcBinary
	}
	return unknown
}

// formatByOpening knows the text formats that are unmistakable under any name.
func formatByOpening(text string) format {
	switch {
	case marc.IsMnemonic(text):
		return marcMnemonic
	case strings.HasPrefix(text, "<") && ocrPageClass.MatchString(text):
		return hOCR
	case strings.HasPrefix(text, "<"):
		found, _ := formatOfMarkup(text)
		return found
	case marc.IsJSON(text):
		return marcJSON
	case strings.HasPrefix(text, `{"`):
		found, _ := formatOfJSON(text)
		return found
	}
	return unknown
}
