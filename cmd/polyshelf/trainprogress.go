package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/polyshelf/polyshelf/model"
)

// runProgress reports on a run: in one changing line on a terminal, and elsewhere
// in a line for each stage.
type runProgress struct {
	out   io.Writer
	width int // Of the terminal, or 0 if out is not one.
	run   model.ModelID
	stage int
}

func newRunProgress(out io.Writer) *runProgress {
	p := &runProgress{out: out}
	if file, ok := out.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			p.width = width
		}
	}
	return p
}

func (p *runProgress) show(run *model.Run) {
	if run.ID != p.run {
		p.clear()
		p.introduce(run)
		p.run, p.stage = run.ID, -1
	}
	position := run.Current()
	if run.State != model.RunRunning || p.width == 0 && position == p.stage {
		return
	}
	p.stage = position
	stage := run.Stages[position]
	line := fmt.Sprintf("%3.0f%%  %s (stage %d of %d)", 100*run.Fraction(), stage.Title, position+1, len(run.Stages))
	if left, known := run.Left(time.Now()); known {
		line += fmt.Sprintf(", about %s left", max(left.Round(time.Second), time.Second))
	}
	if p.width == 0 {
		fmt.Fprintln(p.out, line)
		return
	}
	fmt.Fprintf(p.out, "\r%-*.*s", p.width-1, p.width-1, line)
}

func (p *runProgress) introduce(run *model.Run) {
	if p.run != 0 {
		fmt.Fprintf(p.out, "Run %d, which came first, had other settings or other books.\n", p.run)
	}
	verb := "Working on"
	if run.Fraction() > 0 {
		verb = "Joining"
	}
	fmt.Fprintf(p.out, "%s run %d (books: %d, seed: %d).\n", verb, run.ID, run.Books, run.Settings.Seed)
}

// clear rubs out the changing line.
func (p *runProgress) clear() {
	if p.width > 0 {
		fmt.Fprintf(p.out, "\r%s\r", strings.Repeat(" ", p.width-1))
	}
}
