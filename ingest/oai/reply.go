// Package oai harvests catalogue records from OAI-PMH servers, and reads their
// saved replies.
package oai

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/ingest/dublincore"
	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/model"
)

// reply is the answer to any verb.
type reply struct {
	XMLName     xml.Name       `xml:"OAI-PMH"`
	Date        string         `xml:"responseDate"`
	Error       *protocolError `xml:"error"`
	Granularity string         `xml:"Identify>granularity"`
	Formats     []struct {
		Prefix    string `xml:"metadataPrefix"`
		Namespace string `xml:"metadataNamespace"`
	} `xml:"ListMetadataFormats>metadataFormat"`
	Listed []record `xml:"ListRecords>record"`
	Token  string   `xml:"ListRecords>resumptionToken"`
	Got    []record `xml:"GetRecord>record"`
}

type protocolError struct {
	Code    string `xml:"code,attr"`
	Message string `xml:",chardata"`
}

func (e *protocolError) Error() string {
	return model.Tidy("the server reports " + e.Code + " " + e.Message)
}

type record struct {
	Header struct {
		Status     string `xml:"status,attr"`
		Identifier string `xml:"identifier"`
	} `xml:"header"`
	MARC       *marc.Record `xml:"metadata>record"`
	Collected  *marc.Record `xml:"metadata>collection>record"`
	DublinCore *decode.Node `xml:"metadata>dc"`
}

// parse takes "no records match" for an empty list.
func parse(r io.Reader) (*reply, error) {
	var parsed reply
	if _, err := decode.MetadataXML(r, &parsed); err != nil {
		return nil, decode.Invalid(err, "not an OAI-PMH reply")
	}
	if parsed.Error != nil && parsed.Error.Code != "noRecordsMatch" {
		return nil, parsed.Error
	}
	return &parsed, nil
}

// Read yields the records in a saved reply, and passes over deletions.
func Read(r io.Reader) iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		saved, err := parse(r)
		if err != nil {
			yield(model.Item{}, err)
			return
		}
		for _, record := range slices.Concat(saved.Listed, saved.Got) {
			if !record.deleted() && !yield(record.item()) {
				return
			}
		}
	}
}

func (r record) deleted() bool      { return r.Header.Status == "deleted" }
func (r record) identifier() string { return strings.TrimSpace(r.Header.Identifier) }

func (r record) item() (item model.Item, err error) {
	switch {
	case r.identifier() == "":
		err = errors.New("it has no identifier")
	case r.MARC != nil || r.Collected != nil:
		item, err = cmp.Or(r.MARC, r.Collected).Item()
	case r.DublinCore != nil:
		item, err = dublincore.Item(r.DublinCore)
	default:
		err = errors.New("it is in neither MARCXML nor Dublin Core")
	}
	if err != nil {
		return model.Item{}, decode.Invalid(err, "record %s", r.identifier())
	}
	item.Key = cmp.Or(item.Key, decode.Key(r.identifier()))
	item.Identify(model.SchemeOAI, r.identifier())
	return item, nil
}
