package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/jobs/importing"
	"github.com/polyshelf/polyshelf/library"
)

// shutdownGrace is how long requests in progress may take once serve is told to stop.
const shutdownGrace = 10 * time.Second

type serveCommand struct {
	Paths  []string `arg:"" name:"path" optional:"" help:"Files, folders and archives to import meanwhile." type:"path"`
	Sample bool     `help:"Serve the built-in sample. Without --data it has a library of its own."`
	Listen string   `help:"Listen at this address." default:"127.0.0.1:8080" placeholder:"ADDR"`

	Site siteFlags `embed:""`
}

func (c *serveCommand) Run(ctx context.Context, a *app) error {
	if err := checkPaths(c.Paths); err != nil {
		return err
	}
	apart := c.Sample && a.Data == ""
	if apart {
		if len(c.Paths) > 0 {
			return errors.New("the sample is kept apart from your own books: give either --sample or paths")
		}
		dir, err := library.DefaultDir()
		if err != nil {
			return err
		}
		a.Data = filepath.Join(dir, "sample")
	}
	// Listening comes first, so that a taken port is reported at once.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w (choose another address with --listen)", err)
	}
	defer listener.Close()

	with := a.withLibrary
	if len(c.Paths) > 0 {
		with = a.withOwnLibrary
	}
	return with(ctx, func(lib *library.Library) error {
		site, err := c.open(ctx, lib, apart)
		if err != nil {
			return err
		}
		if err := c.Site.announce(ctx, a.stderr, lib, listener); err != nil {
			return err
		}
		if apart {
			fmt.Fprintf(a.stderr, "The sample has a library of its own. Other commands reach it with --data %q.\n", a.Data)
		}
		return c.serve(ctx, a, lib, listener, site)
	})
}

// open returns the library's site. With apart, the sample must not join the user's books.
func (c *serveCommand) open(ctx context.Context, lib *library.Library, apart bool) (http.Handler, error) {
	sampleBooks, ownBooks, err := lib.Holds(ctx)
	if err != nil {
		return nil, err
	}
	if apart && ownBooks && !sampleBooks {
		return nil, errors.New("this database holds your own books, and the sample is kept apart from them: leave out --database-url")
	}
	isSample := c.Sample || sampleBooks && !ownBooks && len(c.Paths) == 0
	return handlers.New(lib, c.Site.config(isSample)), nil
}

// serve runs the site, the background work and the import until ctx ends or one of the
// first two fails.
func (c *serveCommand) serve(ctx context.Context, a *app, lib *library.Library, listener net.Listener, site http.Handler) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(groupCtx, listener, site) })
	group.Go(func() error { return lib.Work(groupCtx) })
	group.Go(func() error {
		if err := c.fill(groupCtx, a, lib); err != nil && groupCtx.Err() == nil {
			slog.ErrorContext(groupCtx, "the import did not finish", "error", err)
		}
		return nil
	})
	if err := group.Wait(); ctx.Err() == nil || !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// fill imports what was asked for, and starts a training if the library needs one.
// The library's background work indexes and shelves the books.
func (c *serveCommand) fill(ctx context.Context, a *app, lib *library.Library) error {
	var sources []importing.Items
	if c.Sample {
		sources = append(sources, library.SampleItems(ctx))
	}
	if len(c.Paths) > 0 {
		sources = append(sources, walk(ctx, c.Paths))
	}
	for _, items := range sources {
		outcomes, err := importing.Run(ctx, lib.Store, items, importing.Options{Stored: newImportProgress(a.stderr, 0).stored})
		if err := errors.Join(err, importFlags{}.report(a.stderr, outcomes, err == nil)); err != nil {
			return err
		}
	}
	return lib.Jobs.TrainIfStale(ctx)
}

// serveHTTP serves until ctx ends, and then lets requests in progress finish.
func serveHTTP(ctx context.Context, listener net.Listener, site http.Handler) error {
	server := &http.Server{
		Handler:           site,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failure := make(chan error, 1)
	go func() { failure <- server.Serve(listener) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
