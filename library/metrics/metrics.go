// Package metrics describes a library to Prometheus.
package metrics

import (
	"context"
	"log/slog"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/polyshelf/polyshelf/library"
)

// patience is half of Prometheus's default timeout, so that a scrape still reports a
// database that hangs.
const patience = 5 * time.Second

var (
	databaseUp = describe("database_up", "Whether the library could be read for this scrape.")
	books      = describe("books", "Books in the catalogue.")
	untrained  = describe("untrained_books", "Books with a text that the live model was not trained on.")
	topics     = describe("topics", "Topics of the live model, hidden ones included.")
	modelAge   = describe("model_age_seconds", "The time since the live model was finished.")
	progress   = describe("run_progress_ratio", "The part that is done of the run in progress.")
	jobs       = describe("jobs", "Background jobs that have not succeeded.", "kind", "state")
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("polyshelf_"+name, help, labels, nil)
}

// gauge reports one value.
type gauge func(desc *prometheus.Desc, value float64, labels ...string)

type collector struct {
	lib    *library.Library
	logger *slog.Logger
}

// NewCollector returns a collector that reads the library at each scrape.
func NewCollector(lib *library.Library, logger *slog.Logger) prometheus.Collector {
	return collector{lib, logger}
}

func (c collector) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{databaseUp, books, untrained, topics, modelAge, progress, jobs} {
		out <- desc
	}
}

func (c collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	report := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	for _, read := range []func(context.Context, gauge) error{c.readCatalogue, c.readWork} {
		if err := read(ctx, report); err != nil {
			c.logger.WarnContext(ctx, "the metrics are incomplete", "error", err)
			report(databaseUp, 0)
			return
		}
	}
	report(databaseUp, 1)
}

func (c collector) readCatalogue(ctx context.Context, report gauge) error {
	snapshot, err := c.lib.Snapshot(ctx)
	if err != nil {
		return err
	}
	report(books, float64(len(snapshot.Books)))
	coverage, err := c.lib.Store.Coverage(ctx)
	if err != nil {
		return err
	}
	report(untrained, float64(coverage.Books-coverage.Trained))
	if snapshot.Model == nil {
		return nil
	}
	run, err := c.lib.Store.Run(ctx, snapshot.Model.ID)
	if err != nil {
		return err
	}
	report(topics, float64(run.Topics))
	report(modelAge, time.Since(run.Ended).Seconds())
	return nil
}

func (c collector) readWork(ctx context.Context, report gauge) error {
	counts, err := c.lib.Store.JobCounts(ctx)
	if err != nil {
		return err
	}
	for _, n := range counts {
		report(jobs, float64(n.Count), n.Kind, n.State)
	}
	run, err := c.lib.Store.ActiveRun(ctx)
	if run != nil {
		report(progress, run.Fraction())
	}
	return err
}
