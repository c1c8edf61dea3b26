package marc

import (
	"encoding/json"
	"errors"
	"iter"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
	"github.com/polyshelf/polyshelf/model"
)

// hathiReply is a full reply of HathiTrust's Bib API.
type hathiReply struct {
	Records map[string]struct {
		XML string `json:"marc-xml"`
	} `json:"records"`
	Volumes []struct {
		ID     string `json:"htid"`
		Record string `json:"fromRecord"`
		// Number is a string such as "v.2", or false.
		Number json.RawMessage `json:"enumcron"`
	} `json:"items"`
}

// volumes yields each scanned volume with the record that it shares.
func (h hathiReply) volumes() iter.Seq2[model.Item, error] {
	return func(yield func(model.Item, error) bool) {
		for _, volume := range h.Volumes {
			var item model.Item
			record, err := firstXMLRecord(strings.NewReader(h.Records[volume.Record].XML))
			if errors.Is(err, errNoRecord) {
				err = errors.New(`the reply has no "marc-xml"; ask HathiTrust for the full record, not the brief one`)
			}
			if err == nil {
				item, err = record.Item()
			}
			if err == nil && volume.ID != "" {
				item.Key = decode.Key(volume.ID)
				item.Identify(model.SchemeHathi, volume.ID)
				var number string
				if json.Unmarshal(volume.Number, &number) == nil && number != "" {
					item.Record.Title += ", " + model.Tidy(number)
				}
			}
			if !yield(item, err) {
				return
			}
		}
	}
}
