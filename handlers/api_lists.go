package handlers

import (
	"context"
	"strconv"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/api"
)

// The usual and the greatest length of a page of a list.
const (
	defaultPerPage = 50
	maxPerPage     = 200
)

// apiList describes the page of a list that the request asks for.
func apiList[T, U any](r *request, list []T, describe func(context.Context, T) U) (api.List[U], error) {
	paging, start, end, err := r.window(len(list))
	if err != nil {
		return api.List[U]{}, err
	}
	return api.NewList(r.Context(), list[start:end], paging, describe), nil
}

// window returns the part of a list that a program asks for, as positions from
// start up to end.
func (r *request) window(total int) (p web.Paging, start, end int, err error) {
	p.Total = total
	if p.Page, err = r.askedPage(); err == nil {
		p.Size, err = r.bounded("per_page", defaultPerPage, maxPerPage)
	}
	return p, min((p.Page-1)*p.Size, total), min(p.Page*p.Size, total), err
}

// askedPage is the page of a list that a program asks for.
func (r *request) askedPage() (int, error) {
	const lastPage = 1_000_000
	return r.bounded("page", 1, lastPage)
}

// bounded reads a parameter that counts from 1. A program, unlike a reader, is told of a slip.
func (r *request) bounded(name string, fallback, most int) (int, error) {
	if r.query(name) == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(r.query(name))
	if err != nil || n < 1 || n > most {
		return 0, model.Errorf(model.ErrInvalid, "The parameter %s must be a whole number from 1 to %s.", name, web.Number(most))
	}
	return n, nil
}
