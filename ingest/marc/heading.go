package marc

import (
	"strings"

	"github.com/polyshelf/polyshelf/model"
)

var kindsByTag = map[string]model.HeadingKind{
	"600": model.HeadingPerson,
	"610": model.HeadingOrganisation,
	"611": model.HeadingMeeting,
	"630": model.HeadingTitle,
	"647": model.HeadingEvent,
	"648": model.HeadingPeriod,
	"650": model.HeadingTopic,
	"651": model.HeadingPlace,
	"655": model.HeadingGenre,
}

// thesauriByIndicator has the source codes that a second indicator stands for.
var thesauriByIndicator = map[byte]string{
	'0': model.LCSH, '1': "lcshac", '2': "mesh", '3': "nal", '4': "", '5': "cash", '6': "rvm",
}

// sourceInSubfield is the second indicator of a field whose $2 names its thesaurus.
const sourceInSubfield = '7'

// heading reads a subject field. Any other field gives a heading with no parts.
func (f Field) heading(trim func(string) string) model.Heading {
	kind, ok := kindsByTag[f.Tag]
	if !ok {
		return model.Heading{}
	}
	words := [][]string{nil}
	for _, s := range f.Subfields {
		if s.Code < 'a' || s.Code > 'z' || s.Code == f.relatorCode() {
			continue
		}
		if strings.IndexByte("vxyz", s.Code) >= 0 {
			words = append(words, nil)
		}
		words[len(words)-1] = append(words[len(words)-1], s.Value)
	}
	h := model.Heading{Kind: kind, Thesaurus: f.thesaurus()}
	for _, part := range words {
		if part := trim(strings.Join(part, " ")); part != "" {
			h.Parts = append(h.Parts, part)
		}
	}
	return h
}

// relatorCode is the subfield of a subject field that says how its subject is related to the book.
func (f Field) relatorCode() byte {
	if kindsByTag[f.Tag] == model.HeadingMeeting {
		return 'j'
	}
	return 'e'
}

func (f Field) thesaurus() string {
	if code := thesauriByIndicator[f.Ind2]; code != "" {
		return code
	}
	return strings.ToLower(strings.Trim(model.Tidy(f.Get('2')), "[]. "))
}

// HeadingField returns the subject field for a heading. A heading does not
// record what sort each subdivision is, so all are written as general ($x).
func HeadingField(h model.Heading) Field {
	f := Field{Tag: "650", Ind1: ' ', Ind2: sourceInSubfield}
	for tag, kind := range kindsByTag {
		if kind == h.Kind {
			f.Tag = tag
		}
	}
	for indicator, code := range thesauriByIndicator {
		if code == h.Thesaurus {
			f.Ind2 = indicator
		}
	}
	switch h.Kind {
	case model.HeadingPerson:
		f.Ind1 = nameOrder(h.String())
	case model.HeadingOrganisation, model.HeadingMeeting:
		f.Ind1 = '2'
	case model.HeadingTitle:
		f.Ind1 = '0'
	default:
	}
	code := byte('a')
	for _, part := range h.Parts {
		f.Subfields = append(f.Subfields, Subfield{code, part})
		code = 'x'
	}
	if f.Ind2 == sourceInSubfield {
		f.Subfields = append(f.Subfields, Subfield{'2', h.Thesaurus})
	}
	return f
}

// nameOrder is the first indicator of a personal name: 1 if a surname leads.
func nameOrder(name string) byte {
	if strings.Contains(name, ",") {
		return '1'
	}
	return '0'
}
