package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/model"
)

type trainCommand struct {
	product
	Method string `help:"The method to train by, in place of the one that suits the collection."`
}

// Run times a training, and lists its stages as the library recorded them.
func (c *trainCommand) Run(ctx context.Context, out io.Writer) error {
	if _, err := c.measure(ctx, newUsageTable(out), "train", "train", "--method="+c.Method); err != nil {
		return err
	}
	return c.inspect(ctx, func(lib *library.Library) error {
		runs, err := lib.Store.Runs(ctx, 1)
		if err != nil {
			return err
		}
		t := newTable(out, "Stage", "Shards", "Wall s", "Busy s", "Estimated s")
		for _, s := range sumRounds(runs[0].Stages) {
			t.row(s.name, strconv.Itoa(s.shards), seconds(s.wall), seconds(s.busy), fmt.Sprintf("%.2f", s.cost))
		}
		_, err = fmt.Fprintf(out, "\nBooks: %d. Topics: %d. Checksum: %s.\n", runs[0].Books, runs[0].Topics, runs[0].Checksum)
		return err
	})
}

// stageTotal is one kind of stage over all the rounds of a run.
type stageTotal struct {
	name       string
	shards     int
	wall, busy time.Duration
	cost       float64
}

func sumRounds(stages []model.RunStage) []*stageTotal {
	var totals []*stageTotal
	byName := make(map[string]*stageTotal)
	for _, s := range stages {
		name := strings.TrimRight(s.Name, "-0123456789")
		if byName[name] == nil {
			byName[name] = &stageTotal{name: name}
			totals = append(totals, byName[name])
		}
		total := byName[name]
		total.shards += s.Shards
		total.wall += s.Ended.Sub(s.Started)
		total.busy += s.Busy
		total.cost += s.Cost
	}
	return totals
}
