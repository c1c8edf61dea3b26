package decode

import (
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

// Records describes each of a file's records, and settles their keys by [KeyRecords].
// An error says which record it means, as in "MARC record 3". A file with none fails.
func Records[T any](format string, records iter.Seq2[T, error], describe func(T) (model.Item, error)) iter.Seq2[model.Item, error] {
	return KeyRecords(func(yield func(model.Item, error) bool) {
		n := 0
		for record, err := range records {
			var item model.Item
			if n++; err == nil {
				item, err = describe(record)
			}
			if err != nil {
				err = Invalid(err, "%s record %d", format, n)
			}
			if !yield(item, err) {
				return
			}
		}
		if n == 0 {
			yield(model.Item{}, model.Errorf(model.ErrInvalid, "it holds no %s record", format))
		}
	})
}

// KeyRecords settles the keys of the records in one file. A sole record without
// a key is left so, to take the file's stem like the text beside it. Where there
// are several, each takes its local number or else a key made from its title.
// Records with different titles never share a key.
func KeyRecords(items iter.Seq2[model.Item, error]) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		var first model.Item
		var firstErr error
		titles := titlesByKey{}
		count := 0
		for item, err := range items {
			count++
			if count == 1 {
				first, firstErr = item, err
				continue
			}
			if count == 2 && !yield(titles.claim(first), firstErr) {
				return
			}
			if !yield(titles.claim(item), err) {
				return
			}
		}
		if count == 1 {
			yield(first, firstErr)
		}
	}
}

// titlesByKey holds a checksum of the title that claimed each key.
type titlesByKey map[string]uint32

func (t titlesByKey) claim(item model.Item) model.Item {
	record := item.Record
	if record == nil {
		return item
	}
	if item.Key == "" {
		item.Key = Key(record.Identifier(model.SchemeLocal))
	}
	if item.Key == "" {
		edition := fmt.Append(nil, record.Title, record.Authors, record.Year, record.Publisher)
		item.Key = Key(fmt.Sprintf("%.40s %08x", record.Title, crc32.ChecksumIEEE(edition)))
	}
	title := crc32.ChecksumIEEE([]byte(record.Title))
	if claimant, taken := t[item.Key]; taken && claimant != title {
		if !strings.Contains(item.TextFile, "/") { // Otherwise their folders tell them apart.
			item.Warnings = append(item.Warnings, "an earlier record with another title also has the identifier "+item.Key)
		}
		item.Key = Key(fmt.Sprintf("%s-%08x", item.Key, title))
	}
	t[item.Key] = title
	return item
}

// One gives the shape of a reader to a parser of files that hold one item.
func One(r io.Reader, parse func(io.Reader) (model.Item, error)) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) { yield(parse(r)) }
}
