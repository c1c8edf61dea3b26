package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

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

// importProgress draws a bar on a terminal, and elsewhere writes a line now and then.
type importProgress struct {
	out      io.Writer
	bar      *progressbar.ProgressBar
	lastLine time.Time
}

// newImportProgress takes the number of bytes to be read, or 0 if that is unknown.
func newImportProgress(out io.Writer, total int64) *importProgress {
	file, isFile := out.(*os.File)
	p := &importProgress{out: out, lastLine: time.Now()}
	if isFile && term.IsTerminal(int(file.Fd())) && total > 0 {
		p.bar = progressbar.NewOptions64(total+1, // The last step is the index.
			progressbar.OptionSetWriter(out),
			progressbar.OptionSetDescription("Importing"),
			progressbar.OptionShowBytes(true),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	return p
}

func (p *importProgress) read(bytes int64) {
	if p.bar != nil {
		_ = p.bar.Add64(bytes) // A bar that cannot be drawn is no reason to stop.
	}
}

func (p *importProgress) stored(_ context.Context, count int) error {
	switch {
	case p.bar != nil:
		p.bar.Describe(fmt.Sprintf("Importing and indexing: %d items", count))
	case time.Since(p.lastLine) >= 5*time.Second:
		fmt.Fprintf(p.out, "%d items so far\n", count)
		p.lastLine = time.Now()
	}
	return nil
}

func (p *importProgress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
