package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
)

type importCommand struct {
	Paths []string `arg:"" name:"path" help:"Files, folders and archives." type:"path"`
	importFlags
}

func (c *importCommand) Run(ctx context.Context, a *app) error {
	if err := checkPaths(c.Paths); err != nil {
		return err
	}
	return a.withOwnLibrary(ctx, func(lib *library.Library) error {
		progress := newImportProgress(a.stderr, ingest.Size(ctx, c.Paths))
		items := walk(ctx, c.Paths, ingest.WithProgress(progress.read))
		outcomes, err := lib.Import(ctx, items, importing.Options{DryRun: c.DryRun, Stored: progress.stored})
		progress.finish()
		return errors.Join(err, c.report(a.stdout, outcomes, err == nil))
	})
}

// checkPaths refuses paths of which none exists. One that is missing among others
// is skipped like any bad file.
func checkPaths(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	if len(paths) > 0 {
		return fmt.Errorf("%s does not exist", paths[0])
	}
	return nil
}

// walk reads paths in one order, however they were given, so that the same book
// gets a contested key.
func walk(ctx context.Context, paths []string, options ...ingest.Option) importing.Items {
	return ingest.Walk(ctx, slices.Compact(slices.Sorted(slices.Values(paths))), options...)
}
