// Package api holds the replies of the JSON API, and the OpenAPI description that
// they follow. No reply names a hidden topic.
package api

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"

	"go.yaml.in/yaml/v4"

	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/overview"
	"github.com/polyshelf/polyshelf/web"
)

// Root is the path under which the API stands. The rest of a book's, topic's or
// subject's path is that of its page.
const Root = "/api/v1"

//go:embed openapi.yaml
var descriptionSource []byte

// Description returns the OpenAPI description.
var Description = sync.OnceValues(func() (json.RawMessage, error) {
	var document any
	if err := yaml.Unmarshal(descriptionSource, &document); err != nil {
		return nil, fmt.Errorf("read the API's description: %w", err)
	}
	return json.Marshal(document)
})

// Library sums up the library.
type Library struct {
	Name        string `json:"name"`
	Books       int    `json:"books"`
	Pages       int    `json:"pages"`
	Topics      int    `json:"topics"`
	Subjects    int    `json:"subjects"`
	Method      string `json:"method,omitempty"`
	Description string `json:"openapi"`
}

// NewLibrary sums up a snapshot.
func NewLibrary(ctx context.Context, s *collection.Snapshot, o *overview.Overview) Library {
	l := Library{
		Name: web.FrameOf(ctx).Name, Books: len(s.Books), Pages: o.Pages, Topics: len(o.Topics), Subjects: len(s.Subjects),
		Description: web.AbsoluteURL(ctx, Root+"/openapi.json"),
	}
	if s.Model != nil {
		l.Method = string(s.Model.Settings.Method)
	}
	return l
}

// Error is the reply to a request that failed.
type Error struct {
	Status  int    `json:"status"`
	Message string `json:"message"`
}

// List is one page of a list.
type List[T any] struct {
	Items   []T    `json:"items"`
	Page    int    `json:"page"`
	PerPage int    `json:"per_page"`
	Total   int    `json:"total"`
	Next    string `json:"next,omitempty"`
}

// NewList describes the items of one page.
func NewList[T, U any](ctx context.Context, items []T, p web.Paging, describe func(context.Context, T) U) List[U] {
	list := List[U]{Items: each(ctx, items, describe), Page: p.Page, PerPage: p.Size, Total: p.Total}
	if p.Page < p.Pages() {
		list.Next = web.AbsoluteURL(ctx, web.Here(ctx, "page", strconv.Itoa(p.Page+1)))
	}
	return list
}

// each describes every item. The result is never nil, so JSON shows it as a list.
func each[T, U any](ctx context.Context, items []T, describe func(context.Context, T) U) []U {
	described := make([]U, len(items))
	for i, item := range items {
		described[i] = describe(ctx, item)
	}
	return described
}

// listed makes JSON show an empty list where there is none.
func listed[T any](items []T) []T { return append([]T{}, items...) }
