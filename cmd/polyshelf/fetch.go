package main

import (
	"context"
	"errors"
	"strings"

	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
)

type fetchCommands struct {
	IA  fetchBooksCommand   `cmd:"" name:"ia" help:"Import books from the Internet Archive."`
	OAI fetchRecordsCommand `cmd:"" name:"oai" help:"Import records from an OAI-PMH server."`
}

type fetchBooksCommand struct {
	Query  []string `arg:"" help:"A query, or the identifiers or addresses of books and collections."`
	Limit  uint32   `help:"Stop at this many books, counting those that the library has." placeholder:"N"`
	Mirror string   `help:"Ask this server instead of archive.org." placeholder:"URL"`
	importFlags
}

func (c *fetchBooksCommand) Run(ctx context.Context, a *app) error {
	return c.fetch(ctx, a, model.ImportRequest{
		Origin: model.OriginArchive, Subject: strings.TrimSpace(strings.Join(c.Query, " ")), Limit: int(c.Limit), Mirror: c.Mirror,
	})
}

type fetchRecordsCommand struct {
	URL string `arg:"" help:"The server's address. Add ?set=NAME for one set."`
	importFlags
}

func (c *fetchRecordsCommand) Run(ctx context.Context, a *app) error {
	return c.fetch(ctx, a, model.ImportRequest{Origin: model.OriginOAI, Subject: c.URL})
}

func (f importFlags) fetch(ctx context.Context, a *app, request model.ImportRequest) error {
	return a.withOwnLibrary(ctx, func(lib *library.Library) error {
		outcomes, err := lib.Fetch(ctx, request, importing.Options{DryRun: f.DryRun, Stored: newImportProgress(a.stderr, 0).stored})
		return errors.Join(err, f.report(a.stdout, outcomes, err == nil))
	})
}
