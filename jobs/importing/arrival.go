package importing

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/blob"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
)

// arrival is an item on its way into the catalogue.
type arrival struct {
	item model.Item
	// alone is true if the item is the only one in its file.
	alone bool
	// refusal is why it is skipped, if it is.
	refusal error

	// accession describes the item. Once the desk has it, it is the desk's.
	accession *store.Accession
	// fresh is true if its source brought something else last time, or nothing.
	fresh bool
	// formerNames and formerBook are those that its accession had before.
	formerNames []string
	formerBook  model.BookID
	// opens is true if it brings a new book, and changes if it alters an old one's text.
	opens, changes bool
	// offer says what claim its text has to be the book's.
	offer offer

	words  int
	tokens []byte
}

func (a *arrival) size() int {
	size := 0
	if a.item.Record != nil {
		size = len(a.item.Record.Original.Data)
	}
	if a.item.Text != nil {
		for _, page := range a.item.Text.Pages {
			size += len(page.Text)
		}
	}
	return size
}

// prepare works out all that can be known of an item without the catalogue.
func (a *arrival) prepare() error {
	item := &a.item
	item.Source = store.Storable(item.Source)
	if a.refusal == nil && (item.Key == "" || item.Record == nil && item.Text == nil) {
		a.refusal = errors.New("it has no key, or neither a record nor a text")
	}
	if a.refusal != nil {
		return nil //nolint:nilerr // A refusal is the item's outcome, not the import's failure.
	}
	var record model.Record
	if item.Record != nil {
		record = storableRecord(*item.Record)
	}
	a.accession = &store.Accession{
		Claim: item.Key, Identified: item.Identified, Source: item.Source,
		Title: record.Title, Rank: rankOf(item), Record: &record,
	}
	a.accession.Names = a.names()
	if t := item.Text; t != nil {
		for i, page := range t.Pages {
			t.Pages[i] = storablePage(page)
		}
		record.Language = cmp.Or(record.Language, t.Language)
		a.accession.TextDigest = t.Digest()
		a.accession.PageChecksum = pageChecksum(t, a.accession.TextDigest)
		a.accession.Sketch = sketchOf(t)
	}
	// Unlike the stored form, JSON is the same in every process.
	canonical, err := json.Marshal(record)
	a.accession.RecordDigest = checksum(string(canonical))
	return err
}

func (a *arrival) tokenise() (err error) {
	tokens := text.Tokenise(a.item.Text)
	a.words = tokens.Len()
	a.tokens, err = blob.Encode(tokens)
	return err
}

// pageChecksum covers the bodies, by their digest, and everything around them.
func pageChecksum(t *model.Text, digest string) string {
	var margins strings.Builder
	for _, p := range t.Pages {
		fmt.Fprintf(&margins, "%q%q%q%q", p.Text[:p.Head], p.Text[len(p.Text)-p.Foot:], p.Label, p.ScanURL)
	}
	return checksum(digest + string(t.Pagination) + margins.String())
}

func checksum(s string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(s))) }
