// Package jsonl reads items from JSON Lines: an object a line, with "id" and
// "text", and perhaps "title", "authors", "year", "subjects" and "language".
package jsonl

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// Read yields an item for each line. A bad line is reported by its number, and
// the rest are still read. The same objects may also come as one JSON document,
// in an array or indented.
func Read(r io.Reader) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		places := map[string]string{}
		for object, err := range objects(r) {
			var item model.Item
			if err == nil {
				item, err = parse(object.text)
			}
			if earlier, taken := places[item.Key]; taken && err == nil {
				err = fmt.Errorf("the id %s is that of %s too", item.Key, earlier)
			}
			if err != nil {
				item, err = model.Item{}, decode.Invalid(err, "%s", object.place)
			} else {
				places[item.Key] = object.place
			}
			if !yield(item, err) {
				return
			}
		}
	}
}

// object is one item's JSON, and where in the file it stands.
type object struct{ text, place string }

func objects(r io.Reader) iter.Seq2[object, error] {
	buffered := bufio.NewReader(decode.UTF8(r))
	start, _ := buffered.Peek(64) // The next read meets any error again.
	first, _, _ := strings.Cut(strings.TrimSpace(string(start)), "\n")
	if strings.HasPrefix(first, "[") || strings.TrimSpace(first) == "{" {
		return document(buffered)
	}
	return lines(buffered)
}

func lines(r io.Reader) iter.Seq2[object, error] {
	return func(yield func(object, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, decode.MaxText)
		n := 1
		for ; scanner.Scan(); n++ {
			line := strings.TrimSpace(decode.Text(scanner.Bytes()))
			if line != "" && !yield(object{strings.TrimSuffix(line, ","), fmt.Sprint("line ", n)}, nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			if errors.Is(err, bufio.ErrTooLong) {
				err = decode.ErrTooLong
			}
			yield(object{place: fmt.Sprintf("line %d and the rest", n)}, err)
		}
	}
}

func document(r io.Reader) iter.Seq2[object, error] {
	return func(yield func(object, error) bool) {
		data, err := decode.All(r)
		text := strings.TrimSpace(decode.Text(data))
		d := json.NewDecoder(strings.NewReader(text))
		if strings.HasPrefix(text, "[") {
			_, err = d.Token()
		}
		n := 1
		for ; err == nil && d.More(); n++ {
			var raw json.RawMessage
			if err = d.Decode(&raw); err != nil {
				break
			}
			if !yield(object{string(raw), fmt.Sprint("item ", n)}, nil) {
				return
			}
		}
		if err != nil {
			yield(object{place: fmt.Sprintf("item %d and the rest", n)}, err)
		}
	}
}
