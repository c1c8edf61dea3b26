package main

import (
	"context"
	"fmt"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/backup"
	"github.com/polyshelf/polyshelf/web"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write." type:"path"`
}

func (c *backupCommand) Run(ctx context.Context, a *app) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		books, err := lib.Store.Books(ctx)
		if err != nil {
			return err
		}
		if err := backup.Write(ctx, lib.Store, c.File); err != nil {
			return err
		}
		_, err = fmt.Fprintf(a.stdout, "Saved a library of %s in %s.\n", web.Count(len(books), "book"), c.File)
		return err
	})
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup wrote." type:"existingfile"`
}

func (c *restoreCommand) Run(ctx context.Context, a *app) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		if err := backup.Restore(ctx, lib.Store, c.File); err != nil {
			return err
		}
		fmt.Fprintln(a.stderr, "Building the search index…")
		if err := lib.Search.Sync(ctx); err != nil {
			return fmt.Errorf("the library is restored, but not yet searchable: %w", err)
		}
		books, err := lib.Store.Books(ctx)
		if err == nil {
			_, err = fmt.Fprintf(a.stdout, "Restored a library of %s.\n", web.Count(len(books), "book"))
		}
		return err
	})
}
