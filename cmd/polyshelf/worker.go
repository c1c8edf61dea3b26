package main

import (
	"context"
	"log/slog"

	"github.com/polyshelf/polyshelf/library"
)

type workerCommand struct{}

func (*workerCommand) Run(ctx context.Context, a *app) error {
	return a.withLibrary(ctx, func(lib *library.Library) error {
		slog.InfoContext(ctx, "waiting for training jobs")
		return lib.Jobs.WorkOnRuns(ctx)
	})
}
