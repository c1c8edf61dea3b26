package marc

import (
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// unnumberedSchemes have no field of their own, and are written in 024.
var unnumberedSchemes = []model.Scheme{model.SchemeGutenberg, model.SchemeArchive, model.SchemeHathi, model.SchemeOAI, model.SchemeLocal}

// identifiers returns those that a field gives, in a record whose 003 is source.
func (f Field) identifiers(source string) []model.Identifier {
	one := func(scheme model.Scheme, value string) []model.Identifier {
		return []model.Identifier{model.NewIdentifier(scheme, value)}
	}
	switch f.Tag {
	case "001":
		switch {
		case source == agency:
			return nil
		case source == gutenbergAgency:
			return one(model.SchemeGutenberg, f.Value)
		case source == "OCoLC", strings.HasPrefix(f.Value, "ocm"), strings.HasPrefix(f.Value, "ocn"):
			return append(one(model.SchemeLocal, f.Value), one(model.SchemeOCLC, f.Value)...)
		}
		return one(model.SchemeLocal, f.Value)
	case "010":
		return one(model.SchemeLCCN, f.Get('a'))
	case "020":
		return one(model.SchemeISBN, f.Get('a'))
	case "024":
		if scheme := model.Scheme(f.Get('2')); slices.Contains(unnumberedSchemes, scheme) {
			return one(scheme, f.Get('a'))
		}
	case "035":
		return []model.Identifier{model.ParseIdentifier(f.Get('a'))}
	case "856":
		if f.Ind2 != '2' { // That would be a related resource, not this book.
			return []model.Identifier{model.ParseIdentifier(f.Get('u'))}
		}
	}
	return nil
}

// key returns the book's key if this is the field that an export adds.
func (f Field) key() string {
	if key, ok := strings.CutPrefix(f.Get('a'), keyPrefix); ok && f.Tag == "035" {
		return decode.Key(key)
	}
	return ""
}

func (r *Record) key() string {
	for _, f := range r.Fields {
		if key := f.key(); key != "" {
			return key
		}
	}
	if id := model.NewIdentifier(model.SchemeGutenberg, r.first("001").Value); id.Value != "" && r.first("003").Value == gutenbergAgency {
		return "pg" + id.Value
	}
	return ""
}

func identifierField(id model.Identifier) Field {
	switch id.Scheme {
	case model.SchemeISBN:
		return dataField("020", "  ", Subfield{'a', id.Value})
	case model.SchemeLCCN:
		return dataField("010", "  ", Subfield{'a', id.Value})
	case model.SchemeOCLC:
		return dataField("035", "  ", Subfield{'a', "(OCoLC)" + id.Value})
	case model.SchemeURL:
		return dataField("856", "41", Subfield{'u', id.Value})
	default:
		return dataField("024", "7 ", Subfield{'a', id.Value}, Subfield{'2', string(id.Scheme)})
	}
}
