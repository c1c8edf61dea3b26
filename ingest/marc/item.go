package marc

import (
	"cmp"
	"errors"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

const (
	// agency marks, in 003, the records that [FromRecord] built.
	agency = "Polyshelf"
	// keyPrefix opens the 035 that carries a book's key through an export.
	keyPrefix = "(" + agency + ")"
	// gutenbergAgency is Project Gutenberg's code. Its 001 is the book's number.
	gutenbergAgency = "UtSlPG"
)

// nameCodes lists the subfields that make up a name, by the end of its tag.
var nameCodes = map[string]string{"00": "abcdq", "10": "abcdn", "11": "acdenq"}

// Item describes the book that r catalogues, and keeps r as the original. The
// key is empty unless r came from an export or from Project Gutenberg.
func (r *Record) Item() (model.Item, error) {
	return r.item(model.Original{MediaType: mediaTypeXML, Data: r.appendXML(nil)}, nil)
}

func (r *Record) item(original model.Original, warnings []string) (model.Item, error) {
	if len(r.Fields) == 0 {
		return model.Item{}, errors.New("it has no fields")
	}
	if len(r.Fields) > maxFields {
		return model.Item{}, errTooLarge
	}
	const holdingsAndAuthority = "uvxyz" // Among the leader's types of record.
	if kind := fixed(r.Leader, leaderSize)[6]; strings.IndexByte(holdingsAndAuthority, kind) >= 0 && r.first("245").Tag == "" {
		return model.Item{}, errors.New("it is an authority or holdings record, and describes no book")
	}
	record := r.describe()
	record.Original = original
	if record.Title == "" {
		warnings = append(warnings, "the record has no title (245)")
	}
	key := r.key()
	return model.Item{Key: key, Identified: key != "", Record: record, Warnings: warnings}, nil
}

func (r *Record) describe() *model.Record {
	source, trim := r.first("003").Value, model.TrimPunctuation
	if source == agency {
		trim = model.Tidy // No cataloguer's punctuation was added.
	}
	const titleCodes = "abknp"
	imprint := r.imprint()
	record := &model.Record{
		Title:       trim(r.first("245").join(titleCodes)),
		ScriptTitle: trim(withoutDirection.Replace(r.inScript("245").join(titleCodes))),
		Year:        r.year(imprint),
		Language:    r.language(),
		Place:       trim(imprint.Get('a')),
		Publisher:   trim(imprint.Get('b')),
		Description: r.summary(),
	}
	record.Title = cmp.Or(record.Title, record.ScriptTitle)
	if record.ScriptTitle == record.Title {
		record.ScriptTitle = ""
	}
	for _, tags := range [][]string{{"100", "110", "111"}, {"700", "710", "711", "720"}} {
		for f := range r.Tagged(tags...) {
			if f.Get('t') == "" || f.Tag < "700" { // With a title, an added entry names another work.
				record.AddAuthor(trim(f.join(cmp.Or(nameCodes[f.Tag[1:]], "a"))))
			}
		}
	}
	for _, f := range r.Fields {
		record.AddHeading(f.heading(trim))
		for _, id := range f.identifiers(source) {
			record.AddIdentifier(id)
		}
		if f.isCorrections() {
			f.correct(record)
		}
	}
	return record
}

var withoutDirection = strings.NewReplacer("\u200e", "", "\u200f", "", "\u202a", "", "\u202b", "", "\u202c", "")

// inScript returns the 880 that gives a field in its original script.
func (r *Record) inScript(tag string) Field {
	for f := range r.Tagged("880") {
		if strings.HasPrefix(withoutDirection.Replace(f.Get('6')), tag) {
			return f
		}
	}
	return Field{}
}

func (r *Record) summary() string {
	var paragraphs []string
	for f := range r.Tagged("520") {
		paragraphs = append(paragraphs, f.join("ab"))
	}
	return model.Tidy(strings.Join(paragraphs, " "))
}

// imprint returns the statement of publication.
func (r *Record) imprint() Field {
	for f := range r.Tagged("260", "264") {
		if f.Tag == "260" || f.Ind2 == '1' {
			return f
		}
	}
	return r.first("264")
}

// year is when the book was printed or, failing that, when its original was (534).
func (r *Record) year(imprint Field) int {
	original := model.ParseYear(r.first("534").join("cd"))
	if r.first("003").Value == gutenbergAgency {
		return original // Its other dates are those of release.
	}
	dates := string(fixed(r.first("008").Value, 40)[7:11])
	return cmp.Or(model.ParseYear(dates), model.ParseYear(imprint.join("c")), original)
}

func (r *Record) language() string {
	coded := r.first("041")
	code := strings.TrimSpace(coded.Get('a'))
	if coded.Ind2 != sourceInSubfield {
		code = string(fixed(code, 3)) // Older records run several codes together.
	}
	return cmp.Or(decode.Language(string(fixed(r.first("008").Value, 40)[35:38])), decode.Language(code))
}
