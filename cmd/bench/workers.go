package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/polyshelf/polyshelf/library"
)

type workersCommand struct {
	product
}

// Run times a training by one process of one core, and then by two. Neither model is
// published. Postgres is started beforehand, and its work is not counted as theirs.
func (c *workersCommand) Run(ctx context.Context, out io.Writer) error {
	return c.inspect(ctx, func(*library.Library) error {
		t := newUsageTable(out)
		alone, err := c.onOneCore(ctx, "train", "--no-publish").run()
		if err != nil {
			return err
		}
		t.usage("train, alone", alone)

		worker := c.onOneCore(ctx, "worker")
		if err := worker.start(); err != nil {
			return err
		}
		helped, trainErr := c.onOneCore(ctx, "train", "--no-publish").run()
		helper, workerErr := worker.stop()
		if err := errors.Join(trainErr, workerErr); err != nil {
			return err
		}
		t.usage("train, with a worker", helped)
		t.usage("the worker", helper)
		_, err = fmt.Fprintf(out, "\nTwo were %.2f times as fast as one.\n", alone.wall.Seconds()/helped.wall.Seconds())
		return err
	})
}

func (c *workersCommand) onOneCore(ctx context.Context, args ...string) *process {
	p := c.command(ctx, append(args, "--workers=1")...)
	p.Env = append(p.Environ(), "GOMAXPROCS=1")
	return p
}
