package main

import (
	"context"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/export"
)

// modelExports write out the published model.
type modelExports struct {
	Model exportModelCommand `cmd:"" help:"Write the topics, and each book's shelves, as JSON Lines."`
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
