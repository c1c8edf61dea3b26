package main

import (
	"bufio"
	"context"
	"io"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/export"
	"github.com/polyshelf/polyshelf/model/collection"
)

type exportCommands struct {
	Model exportModelCommand `cmd:"" help:"Write the topics, and each book's shelves, as JSON Lines."`
	MARC  exportMARCCommand  `cmd:"" help:"Write each book's record, with accepted headings and topic names added." name:"marc"`
	SKOS  exportSKOSCommand  `cmd:"" help:"Write the topics and their matching headings as SKOS, in Turtle." name:"skos"`
}

type exportModelCommand struct {
	Dir string `arg:"" help:"The directory for topics.jsonl and books.jsonl." type:"path"`
}

func (c *exportModelCommand) Run(ctx context.Context, a *app) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		if _, err := lib.Jobs.Shelve(ctx); err != nil {
			return err
		}
		snapshot, err := lib.Snapshot(ctx)
		if err != nil {
			return err
		}
		suggested, err := lib.Suggestions.Current(ctx, snapshot)
		if err != nil {
			return err
		}
		return export.Model(c.Dir, snapshot, suggested)
	})
}

type exportMARCCommand struct {
	Format string `help:"Write marcxml or iso2709." default:"marcxml" enum:"marcxml,iso2709" env:"-" placeholder:"FORMAT"`
}

func (c *exportMARCCommand) Run(ctx context.Context, a *app) error {
	write := export.MARCXML
	if c.Format == "iso2709" {
		write = export.ISO2709
	}
	return a.export(ctx, func(w io.Writer, lib *library.Library, s *collection.Snapshot) error {
		return write(ctx, w, lib.Store, s)
	})
}

type exportSKOSCommand struct {
	PublicURL string `help:"Name topics by their pages at this address." default:"http://127.0.0.1:8080" name:"public-url" placeholder:"URL"`
}

func (c *exportSKOSCommand) Run(ctx context.Context, a *app) error {
	return a.export(ctx, func(w io.Writer, _ *library.Library, s *collection.Snapshot) error {
		return export.SKOS(w, c.PublicURL, s)
	})
}

// export writes something of the library, as it now stands, to standard output.
func (a *app) export(ctx context.Context, write func(io.Writer, *library.Library, *collection.Snapshot) error) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		snapshot, err := lib.Snapshot(ctx)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(a.stdout)
		if err := write(out, lib, snapshot); err != nil {
			return err
		}
		return out.Flush()
	})
}
