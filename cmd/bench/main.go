// Bench measures Polyshelf's speed and quality, for its developers.
// docs/performance.md shows how each command is used.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"

	"github.com/alecthomas/kong"
)

// commands lists the benchmarks. Each has a file of its own.
type commands struct {
	Generate generateCommand `cmd:"" group:"Speed" help:"Make a large library from a real one."`
	Import   importCommand   `cmd:"" group:"Speed" help:"Time an import into a new library, beside bzip2."`
	Train    trainCommand    `cmd:"" group:"Speed" help:"Time a training, stage by stage."`
	Workers  workersCommand  `cmd:"" group:"Speed" help:"Time a training by two workers of one core, against one."`
	Commands commandsCommand `cmd:"" group:"Speed" help:"Time search, the exports, backup, restore and a restart."`
	Site     siteCommand     `cmd:"" group:"Speed" help:"Time pages, the API and feeds, and load the book pages."`
	Sampler  samplerCommand  `cmd:"" group:"Speed" help:"Run the per-book sampler on one thread."`

	Quality   qualityCommand   `cmd:"" group:"Quality" help:"Score topics, shelves and suggestions against a catalogue's headings."`
	Relevance relevanceCommand `cmd:"" group:"Quality" help:"Score a search run against relevance judgements."`
	Discovery discoveryCommand `cmd:"" group:"Quality" help:"Score topic discovery against labelled items."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	parser := newParser(ctx, os.Stdout)
	line, err := parser.Parse(os.Args[1:])
	if err == nil {
		err = line.Run()
	}
	stop()
	parser.FatalIfErrorf(err)
}

// newParser returns a parser whose commands write their results to out.
func newParser(ctx context.Context, out io.Writer) *kong.Kong {
	return kong.Must(&commands{}, kong.Name("bench"), kong.Description("Measure Polyshelf's speed and quality."),
		kong.UsageOnError(), kong.BindFor(ctx), kong.BindFor(out))
}
