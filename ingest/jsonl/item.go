package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/pagination"
)

// fields is what an object may hold. The decoder matches names in any case.
type fields struct {
	ID, Title, Year, Date, Language    values
	Author, Authors, Subject, Subjects values
	Text                               *string
}

const maxField = 256 << 10

// values is a string, a number, or a list of them.
type values []string

func (v *values) UnmarshalJSON(data []byte) error {
	if len(data) > maxField {
		return model.Errorf(model.ErrTooLarge, "a field other than its text is longer than %d KB", maxField>>10)
	}
	switch data[0] {
	case 'n':
		return nil
	case '"':
		*v = values{""}
		return json.Unmarshal(data, &(*v)[0])
	case '[':
		var list []json.RawMessage
		if err := json.Unmarshal(data, &list); err != nil {
			return err
		}
		for _, element := range list {
			var one values
			if element[0] == '[' || one.UnmarshalJSON(element) != nil {
				return errNotText(element)
			}
			*v = append(*v, one...)
		}
		return nil
	case '{', 't', 'f':
		return errNotText(data)
	}
	*v = values{strings.TrimSuffix(string(data), ".0")}
	return nil
}

func errNotText(data []byte) error { return fmt.Errorf("%.40s stands where text should be", data) }

func (v values) String() string { return strings.Join(v, " ") }

// list takes a lone string for a list separated by semicolons.
func (v values) list() []string {
	if len(v) == 1 {
		return strings.Split(v[0], ";")
	}
	return v
}

func parse(object string) (model.Item, error) {
	var f fields
	if !strings.HasPrefix(object, "{") {
		return model.Item{}, errors.New("it is not a JSON object")
	}
	if err := json.Unmarshal([]byte(object), &f); err != nil {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = errors.New(`its "text" is not a string`)
		}
		return model.Item{}, err
	}
	item := model.Item{Key: decode.Key(f.ID.String()), Record: f.record()}
	if f.Text != nil {
		item.Text = pagination.Split(*f.Text)
	} else {
		item.Warnings = []string{`it has no "text", and is taken for a record alone`}
	}
	switch {
	case item.Key == "":
		return model.Item{}, errors.New(`it has no "id"`)
	case item.Record.Title == "" && (item.Text == nil || len(item.Text.Pages) == 0):
		return model.Item{}, fmt.Errorf("%s has neither a title nor a text", item.Key)
	}
	// With no title it is no catalogue record, and one may still come.
	item.Guessed = item.Record.Title == "" && len(item.Record.Authors)+len(item.Record.Headings) == 0
	return item, nil
}

func (f *fields) record() *model.Record {
	record := &model.Record{
		Title:    model.Tidy(f.Title.String()),
		Year:     model.ParseYear(append(f.Year, f.Date...).String()),
		Language: decode.Language(f.Language.String()),
	}
	if early, err := strconv.Atoi(f.Year.String()); err == nil && early < 1000 {
		record.Year = max(early, 0)
	}
	for _, name := range append(f.Authors.list(), f.Author.list()...) {
		record.AddAuthor(model.Tidy(name))
	}
	for _, subject := range append(f.Subjects.list(), f.Subject.list()...) {
		record.AddHeading(model.ParseHeading(subject, ""))
	}
	return record
}
