package importing

import (
	"context"
	"errors"
	"net/url"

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

// Fetch imports from an outside service.
func Fetch(context.Context, *store.Store, model.ImportRequest, Options) ([]model.Outcome, error) {
	return nil, errors.ErrUnsupported
}
