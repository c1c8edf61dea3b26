// Bench measures parts of Polyshelf, for its developers.
package main

import "github.com/alecthomas/kong"

// commands lists the benchmarks. Each has a file of its own.
type commands struct {
	Sampler samplerCommand `cmd:"" help:"Run the per-book sampler on one thread."`
}

func main() {
	ctx := kong.Parse(&commands{}, kong.Name("bench"), kong.Description("Measure parts of Polyshelf."), kong.UsageOnError())
	ctx.FatalIfErrorf(ctx.Run())
}
