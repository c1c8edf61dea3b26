package importing

import (
	"cmp"
	"context"
	"net/url"

	"github.com/polyshelf/polyshelf/ingest/archiveorg"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// CheckFetch refuses a request that no service could answer.
func CheckFetch(request model.ImportRequest) error {
	switch request.Origin {
	case model.OriginArchive:
		if request.Subject == "" {
			return model.Errorf(model.ErrInvalid, "Give a query, a collection or some identifiers.")
		}
	case model.OriginOAI:
		if u, err := url.Parse(request.Subject); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
			return model.Errorf(model.ErrInvalid, "Give the server's whole address, beginning with https:// or http://.")
		}
	default:
		return model.Errorf(model.ErrInvalid, "Choose a service to fetch from.")
	}
	return nil
}

// Fetch imports from an outside service, and leaves out what earlier fetches brought.
func Fetch(ctx context.Context, s *store.Store, request model.ImportRequest, options Options) ([]model.Outcome, error) {
	if err := CheckFetch(request); err != nil {
		return nil, err
	}
	if request.Origin == model.OriginOAI {
		return harvest(ctx, s, request.Subject, options)
	}
	return fetchBooks(ctx, s, request, options)
}

func fetchBooks(ctx context.Context, s *store.Store, request model.ImportRequest, options Options) ([]model.Outcome, error) {
	var passed []model.Outcome
	var lookupErr error
	have := func(key string) bool {
		known, err := s.AccessionsNamed(ctx, []string{keyName + key})
		lookupErr = cmp.Or(lookupErr, err)
		text := find(known, func(a *store.Accession) bool { return a.TextDigest != "" && a.Identified && a.Claim == key })
		if text != nil {
			passed = append(passed, model.Outcome{Source: text.Source, Status: model.Unchanged, Key: text.Claim, Title: text.Title})
		}
		return text != nil
	}
	outcomes, err := Run(ctx, s, archiveorg.Fetch(ctx, archiveorg.Request{
		Subject: request.Subject, Limit: request.Limit, BaseURL: request.Mirror, Have: have,
	}), options)
	return append(outcomes, passed...), cmp.Or(err, lookupErr)
}
