package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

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
