package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/polyshelf/polyshelf/library"
)

// app is what every command gets: the global flags, and where to write.
type app struct {
	Data        string           `help:"Keep the library in this directory instead of the user's data directory." placeholder:"DIR" type:"path"`
	DatabaseURL string           `help:"Use this Postgres instead of a private one." name:"database-url" placeholder:"URL"`
	PostgresBin string           `help:"Take the private Postgres's programs from this directory." placeholder:"DIR" type:"path"`
	Workers     uint16           `help:"Run at most this many jobs at once instead of one for each core." placeholder:"N"`
	Kernel      string           `help:"Force one of the sampler's kernels. All give the same result." placeholder:"NAME"`
	LogLevel    slog.Level       `help:"Log from this level up: debug, info, warn or error." default:"info" placeholder:"LEVEL"`
	LogFormat   string           `help:"Log as text or json." default:"text" enum:"text,json" placeholder:"FORMAT"`
	Version     kong.VersionFlag `help:"Show the version." env:"-"`

	stdout io.Writer // For results.
	stderr io.Writer // For progress.
}

// withLibrary opens the library for as long as use runs.
func (a *app) withLibrary(ctx context.Context, use func(*library.Library) error) (err error) {
	config := library.Config{Data: a.Data, DatabaseURL: a.DatabaseURL, PostgresBin: a.PostgresBin, Workers: int(a.Workers)}
	if config.Data == "" {
		if config.Data, err = library.DefaultDir(); err != nil {
			return err
		}
	}
	lib, err := library.Open(ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(use(lib), lib.Close())
}

// withOwnLibrary is [app.withLibrary] for a command that adds the user's books. Without
// --data, it keeps them out of a database that serve --sample has filled.
func (a *app) withOwnLibrary(ctx context.Context, use func(*library.Library) error) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		if a.Data != "" || a.DatabaseURL == "" {
			return use(lib)
		}
		sampleBooks, ownBooks, err := lib.Holds(ctx)
		if err != nil {
			return err
		}
		if sampleBooks && !ownBooks {
			return errors.New("this database holds the sample, which is kept apart from your own books: " +
				"name another database, or give --data to add to the sample")
		}
		return use(lib)
	})
}

func (a *app) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: a.LogLevel}
	if a.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(a.stderr, options))
	}
	return slog.New(slog.NewTextHandler(a.stderr, options))
}

// version is set when a release is built, with -ldflags "-X main.version=v1.2.3".
var version string

func releaseVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && version == "" {
		return build.Main.Version
	}
	return version
}
