package marc

import (
	"errors"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// hathiReply is a full reply of HathiTrust's Bib API.
type hathiReply struct {
	Records map[string]struct {
		XML string `json:"marc-xml"`
	} `json:"records"`
	Volumes []hathiVolume `json:"items"`
}

// hathiVolume is one of the scanned volumes that share a record.
type hathiVolume struct {
	ID     string `json:"htid"`
	Record string `json:"fromRecord"`
	// Number is a string such as "v.2", or false.
	Number decode.Values `json:"enumcron"`
}

func (h hathiReply) describe(volume *hathiVolume) (model.Item, error) {
	original := h.Records[volume.Record].XML
	if original == "" {
		return model.Item{}, errors.New(`the reply has no "marc-xml"; ask HathiTrust for the full record, not the brief one`)
	}
	record, err := firstXMLRecord(strings.NewReader(original))
	if err != nil {
		return model.Item{}, err
	}
	item, err := record.Item()
	if err != nil || volume.ID == "" {
		return item, err
	}
	item.Key = decode.Key(volume.ID)
	item.Identify(model.SchemeHathi, volume.ID)
	if number := model.Tidy(volume.Number.First()); number != "" && number != "false" {
		item.Record.Title += ", " + number
	}
	return item, nil
}
