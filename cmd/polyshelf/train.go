package main

import (
	"context"
	"fmt"
	"time"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
)

type trainCommand struct {
	Method    model.Method `help:"Learn by dcm-lda or utd instead of the method that suits the collection." placeholder:"METHOD"`
	Detail    string       `help:"Find broad, normal or fine topics." default:"normal" enum:"broad,normal,fine" placeholder:"DETAIL"`
	Seed      uint64       `help:"One seed and one collection always give the same model." default:"1" placeholder:"N"`
	NoPublish bool         `help:"Hold the model for review in the browser."`
	Cancel    bool         `help:"Cancel the run in progress instead of training." env:"-"`
}

func (c *trainCommand) Run(ctx context.Context, a *app) error {
	options := model.RunOptions{Settings: model.Settings{Method: c.Method, Seed: c.Seed}, Publish: !c.NoPublish}
	if c.Detail != "normal" {
		options.Settings.Detail = model.Detail(c.Detail)
	}
	if err := options.Validate(); err != nil {
		return err
	}
	return a.withLibrary(ctx, func(lib *library.Library) error {
		if c.Cancel {
			return cancelRun(ctx, a, lib)
		}
		return train(ctx, a, lib, options)
	})
}

func train(ctx context.Context, a *app, lib *library.Library, options model.RunOptions) error {
	progress := newRunProgress(a.stderr)
	run, err := lib.Jobs.Train(ctx, options, progress.show)
	progress.clear()
	if err != nil {
		if ctx.Err() != nil && progress.run != 0 {
			fmt.Fprintf(a.stderr, "Run %d keeps its finished work. Train again to go on, or add --cancel to drop it.\n", progress.run)
		}
		return err
	}
	outcome := "published"
	if !run.Live {
		outcome = fmt.Sprintf("held for review at /admin/runs/%d", run.ID)
	}
	fmt.Fprintf(a.stdout, "Model %d is %s. Topics: %d. Books: %d. Time: %s. Checksum: %s.\n",
		run.ID, outcome, run.Topics, run.Books, run.Elapsed(run.Ended).Round(time.Second/10), run.Checksum)
	return reportLosses(ctx, a, lib, run)
}

// reportLosses tells of the books and edits that a finished run could not keep.
func reportLosses(ctx context.Context, a *app, lib *library.Library, run *model.Run) error {
	review, err := lib.Review(ctx, run.ID)
	if err != nil {
		return err
	}
	if n := len(review.Undecided); n > 0 {
		fmt.Fprintf(a.stdout, "Edited topics that need a decision: %d. See /admin/runs/%d/compare.\n", n, run.ID)
	}
	if len(run.Failed()) == 0 {
		return nil
	}
	snapshot, err := lib.Snapshot(ctx)
	if err != nil {
		return err
	}
	for _, id := range run.Failed() {
		if b := snapshot.BookByID(id); b != nil {
			fmt.Fprintf(a.stdout, "Left out %s: its stored text could not be used.\n", b.Key)
		}
	}
	return nil
}

func cancelRun(ctx context.Context, a *app, lib *library.Library) error {
	run, err := lib.Store.ActiveRun(ctx)
	if err != nil {
		return err
	}
	if run == nil {
		fmt.Fprintln(a.stdout, "No run is in progress.")
		return nil
	}
	if err := lib.Jobs.Cancel(ctx, run.ID); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Run %d is cancelled.\n", run.ID)
	return nil
}
