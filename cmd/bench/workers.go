package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
)

type workersCommand struct {
	product
}

// Run times a training by one process of one core, and then by two. Neither model is
// published. Postgres is started beforehand, and its work is not counted as theirs.
func (c *workersCommand) Run(ctx context.Context, out io.Writer) error {
	return c.inspect(ctx, func(lib *library.Library) error {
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
		runs, err := lib.Store.Runs(ctx, 2)
		if err != nil {
			return err
		}
		compareStages(out, runs[1], runs[0])
		_, err = fmt.Fprintf(out, "\nTwo were %.2f times as fast as one.\n", alone.wall.Seconds()/helped.wall.Seconds())
		return err
	})
}

// compareStages shows where two workers fall short of twice the speed.
func compareStages(out io.Writer, alone, helped *model.Run) {
	t, shared := newTable(out, "Stage", "Alone s", "Two s", "Two, busy s"), sumRounds(helped.Stages)
	for i, s := range sumRounds(alone.Stages) {
		t.row(s.name, seconds(s.wall), seconds(shared[i].wall), seconds(shared[i].busy))
	}
}

func (c *workersCommand) onOneCore(ctx context.Context, args ...string) *process {
	p := c.command(ctx, append(args, "--workers=1")...)
	p.Env = append(p.Environ(), "GOMAXPROCS=1")
	return p
}
