package marc

import (
	"slices"
	"strconv"

	"github.com/polyshelf/polyshelf/model"
)

// correctionsTag is a local field. Marked with our agency in $5, it holds the
// title ($t), authors ($a), year ($d) and language ($l) where the library's
// differ from those of the original's own fields.
const correctionsTag = "989"

func (f Field) isCorrections() bool { return f.Tag == correctionsTag && f.Get('5') == agency }

// corrections returns the field that turns what was stated into what is wanted.
func corrections(stated, wanted *model.Record) Field {
	f := dataField(correctionsTag, "  ")
	add := func(differs bool, code byte, value string) {
		if differs {
			f.Subfields = append(f.Subfields, Subfield{code, value})
		}
	}
	add(stated.Title != wanted.Title, 't', wanted.Title)
	add(len(stated.Authors) > 0 && len(wanted.Authors) == 0, 'a', "")
	for _, name := range wanted.Authors {
		add(!slices.Equal(stated.Authors, wanted.Authors), 'a', name)
	}
	add(stated.Year != wanted.Year, 'd', strconv.Itoa(wanted.Year))
	add(stated.Language != wanted.Language, 'l', wanted.Language)
	add(true, '5', agency)
	return f
}

// correct applies a field that [corrections] made.
func (f Field) correct(r *model.Record) {
	var named model.Record
	for _, s := range f.Subfields {
		switch value := model.Tidy(s.Value); s.Code {
		case 't':
			r.Title = value
		case 'a':
			named.AddAuthor(value)
			r.Authors = named.Authors
		case 'd':
			r.Year = max(number([]byte(value[:min(len(value), 4)])), 0)
		case 'l':
			r.Language = value
		}
	}
}
