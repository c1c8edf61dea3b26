// Package htrc reads the HathiTrust Research Center's Extracted Features, which
// give the words of each page as counts and not in their order.
package htrc

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/prose"
	"github.com/polyshelf/polyshelf/model"
)

// volume has the fields of both the first and the second release.
type volume struct {
	HTID     string
	Metadata struct {
		VolumeIdentifier                             string
		Title, PubDate, Language, Names, Contributor decode.Values
		Publisher, Imprint, EnumerationChronology    decode.Values
	}
	Features struct{ Pages []json.RawMessage }
}

func first(v decode.Values) string { return model.TrimPunctuation(v.First()) }

// Read reads a volume. Each page repeats its words in alphabetical order, and
// leaves out those of its header and footer.
func Read(r io.Reader) (model.Item, error) {
	data, err := decode.All(r)
	if err != nil {
		return model.Item{}, err
	}
	var v volume
	if err := decode.JSON(data, &v); err != nil {
		return model.Item{}, err
	}
	var text prose.Builder
	for _, page := range v.Features.Pages {
		if err := writePage(&text, page); err != nil {
			return model.Item{}, err
		}
	}
	pages, err := text.Pages()
	if err != nil {
		return model.Item{}, err
	}
	if len(pages) == 0 {
		return model.Item{}, errors.New("it lists no pages")
	}
	item := model.Item{Record: v.record(), Guessed: true, Text: &model.Text{Pages: pages, Pagination: model.PagesPrinted, CountsOnly: true}}
	if id := cmp.Or(v.HTID, v.Metadata.VolumeIdentifier); id != "" {
		item.Key = decode.Key(id)
		item.Identify(model.SchemeHathi, id)
	}
	return item, nil
}

func writePage(text *prose.Builder, data []byte) error {
	var page struct {
		Body struct{ TokenPosCount map[string]map[string]int }
	}
	if err := json.Unmarshal(data, &page); err != nil {
		return decode.Invalid(err, "unreadable page")
	}
	text.Turn("")
	for _, token := range slices.Sorted(maps.Keys(page.Body.TokenPosCount)) {
		for _, count := range page.Body.TokenPosCount[token] {
			for i := 0; i < count && isWord(token) && text.Err() == nil; i++ {
				text.Write(token)
				text.Break(prose.Space)
			}
		}
	}
	return text.Err()
}

// isWord is false of punctuation, and of the tagger's own tokens: "-LRB-" for a
// bracket, "'s" and "n't".
func isWord(token string) bool {
	return strings.ContainsFunc(token, unicode.IsLetter) && token != "n't" && token[0] != '\'' &&
		(token[0] != '-' || !strings.HasSuffix(token, "B-"))
}

func (v *volume) record() *model.Record {
	m := &v.Metadata
	record := &model.Record{
		Title:     strings.TrimSuffix(first(m.Title)+", "+first(m.EnumerationChronology), ", "),
		Year:      model.ParseYear(first(m.PubDate)),
		Language:  decode.Language(first(m.Language)),
		Publisher: cmp.Or(first(m.Publisher), first(m.Imprint)),
	}
	for _, name := range slices.Concat(m.Names, m.Contributor) {
		record.AddAuthor(model.TrimPunctuation(strings.TrimSuffix(name, "[from old catalog]")))
	}
	return record
}
