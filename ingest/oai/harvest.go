package oai

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/url"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/ingest/marc"
	"github.com/polyshelf/polyshelf/ingest/remote"
	"github.com/polyshelf/polyshelf/model"
)

// maxEmptyPages is how many pages in a row may be empty. Servers that filter
// each page after cutting it do send some.
const maxEmptyPages = 1000

var errLoop = model.Errorf(model.ErrInvalid, "the server keeps repeating itself, so the harvest was stopped")

// Page is one reply's worth of a harvest.
type Page struct {
	Items []model.Item
	// Skipped tells of each record that could not be read.
	Skipped []error
	// Deleted has the [model.SchemeOAI] identifiers of records that the server withdrew.
	Deleted []string
	// Checkpoint is to be stored with the items. Given to [Harvest], it resumes
	// after this page or, after the last, asks for what has changed since.
	Checkpoint string
}

// Harvest yields the records of the server at an address, which may end in
// "?set=NAME". It takes MARCXML if that is offered, and otherwise Dublin Core.
// An empty checkpoint asks for every record. An error ends the harvest.
func Harvest(ctx context.Context, address, checkpoint string) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		h, err := newHarvest(address, checkpoint)
		if err == nil {
			err = h.run(ctx, func(page Page) bool { return yield(page, nil) })
		}
		if err != nil {
			yield(Page{}, fmt.Errorf("harvest %s: %w", address, err))
		}
	}
}

type harvest struct {
	client *remote.Client
	base   *url.URL // Without the protocol's own arguments.
	set    string
	// By the server's clock, from is when the last whole harvest began and began
	// is when this one did. Changes made meanwhile are thus never missed.
	from, began string
	token       string
}

func newHarvest(address, checkpoint string) (*harvest, error) {
	base, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	saved, err := url.ParseQuery(checkpoint)
	if err != nil {
		return nil, err
	}
	query := base.Query()
	h := &harvest{
		client: remote.NewClient(), base: base, set: query.Get("set"),
		from: saved.Get("from"), began: saved.Get("began"), token: saved.Get("token"),
	}
	for _, argument := range []string{"verb", "set", "metadataPrefix", "from", "until", "identifier", "resumptionToken"} {
		query.Del(argument)
	}
	base.RawQuery = query.Encode()
	return h, nil
}

func (h *harvest) run(ctx context.Context, yield func(Page) bool) error {
	list, err := h.first(ctx)
	tokens, pages, empty := map[string]bool{}, map[[2]string]bool{}, 0
	for ; err == nil; list, err = h.next(ctx) {
		h.began, h.token = cmp.Or(h.began, strings.TrimSpace(list.Date)), strings.TrimSpace(list.Token)
		repeated := tokens[h.token]
		if empty++; len(list.Listed) > 0 {
			// Some servers keep one token and move a cursor behind it, so the records decide.
			ends := [2]string{list.Listed[0].identifier(), list.Listed[len(list.Listed)-1].identifier()}
			repeated, pages[ends], empty = pages[ends], true, 0
		}
		if repeated || empty > maxEmptyPages {
			return errLoop
		}
		if !yield(h.page(list)) || h.token == "" {
			return nil
		}
		tokens[h.token] = true
	}
	return err
}

// first resumes the list, or starts it again if the token is no longer good.
func (h *harvest) first(ctx context.Context) (*reply, error) {
	if h.token != "" {
		if list, err := h.next(ctx); err == nil {
			return list, nil
		}
	}
	h.began = ""
	arguments := url.Values{}
	prefix, err := h.format(ctx)
	if err != nil {
		return nil, err
	}
	arguments.Set("metadataPrefix", prefix)
	if h.set != "" {
		arguments.Set("set", h.set)
	}
	if from, err := time.Parse(time.RFC3339, h.from); err == nil {
		identity, err := h.ask(ctx, "Identify", nil)
		if err != nil {
			return nil, err
		}
		layout := time.DateOnly
		if strings.Contains(identity.Granularity, "hh") {
			layout = time.RFC3339
		}
		arguments.Set("from", from.UTC().Format(layout))
	}
	return h.ask(ctx, "ListRecords", arguments)
}

func (h *harvest) next(ctx context.Context) (*reply, error) {
	return h.ask(ctx, "ListRecords", url.Values{"resumptionToken": {h.token}})
}

// format returns the server's name for MARCXML, or for the Dublin Core that all must offer.
func (h *harvest) format(ctx context.Context) (string, error) {
	offer, err := h.ask(ctx, "ListMetadataFormats", nil)
	if _, declined := errors.AsType[*protocolError](err); declined {
		return "oai_dc", nil
	} else if err != nil {
		return "", err
	}
	for _, format := range offer.Formats {
		prefix := strings.TrimSpace(format.Prefix)
		if strings.TrimSpace(format.Namespace) == marc.Namespace || prefix == "marc21" || prefix == "marcxml" {
			return prefix, nil
		}
	}
	return "oai_dc", nil
}

func (h *harvest) ask(ctx context.Context, verb string, arguments url.Values) (*reply, error) {
	body, err := h.client.Get(ctx, h.address(verb, arguments))
	if err != nil {
		return nil, err
	}
	return parse(bytes.NewReader(body))
}

func (h *harvest) address(verb string, arguments url.Values) string {
	address, query := *h.base, h.base.Query()
	maps.Copy(query, arguments)
	query.Set("verb", verb)
	address.RawQuery = query.Encode()
	return address.String()
}

func (h *harvest) page(list *reply) Page {
	checkpoint := url.Values{"from": {h.began}}
	if h.token != "" {
		checkpoint = url.Values{"from": {h.from}, "began": {h.began}, "token": {h.token}}
	}
	page := Page{Checkpoint: checkpoint.Encode()}
	for _, record := range list.Listed {
		if record.deleted() {
			page.Deleted = append(page.Deleted, record.identifier())
		} else if item, err := record.item(); err != nil {
			page.Skipped = append(page.Skipped, err)
		} else {
			item.Source = h.address("ListMetadataFormats", url.Values{"identifier": {record.identifier()}})
			page.Items = append(page.Items, item)
		}
	}
	return page
}
