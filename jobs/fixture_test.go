package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
	"github.com/polyshelf/polyshelf/store/storetest"
)

const (
	testBooks = 5
	toyStages = 4
	// testLease is short, so that tests need not wait long for a rescue.
	testLease = time.Second
)

var publishing = model.RunOptions{Settings: model.Settings{Seed: 1}, Publish: true}

// hook is called at the start of every shard of the toy plan.
type hook func(ctx context.Context, stage, shard int) error

// toyPlan learns one topic, named for the seed and the library's number of words.
// Every stage depends on all of the one before.
func toyPlan(before hook) func(*training.Input) []training.Stage {
	type shardFunc = func(context.Context, training.Workspace, int) (*training.Result, error)
	return func(in *training.Input) (stages []training.Stage) {
		add := func(name string, shards int, run shardFunc) {
			stage := len(stages)
			stages = append(stages, training.Stage{
				Name: name, Title: name, Shards: shards, Cost: float64(shards),
				Run: func(ctx context.Context, w training.Workspace, shard int) (*training.Result, error) {
					if before != nil {
						if err := before(ctx, stage, shard); err != nil {
							return nil, err
						}
					}
					return run(ctx, w, shard)
				},
			})
		}
		add("count", len(in.Books), func(ctx context.Context, w training.Workspace, shard int) (*training.Result, error) {
			tokens, err := w.Tokens(ctx, []string{in.Books[shard].Digest})
			if err != nil {
				return nil, err
			}
			tally, result := training.Artifact{Name: fmt.Sprint("tally/", shard)}, &training.Result{}
			if tokens[0] == nil {
				result.Failed = []model.BookID{in.Books[shard].ID}
			} else {
				tally.Data = make([]byte, tokens[0].Len())
			}
			result.Artifacts = []training.Artifact{tally}
			return result, nil
		})
		add("sum", 1, func(ctx context.Context, w training.Workspace, _ int) (*training.Result, error) {
			sum := training.Artifact{Name: "sum"}
			for i := range in.Books {
				tally, err := w.Artifact(ctx, fmt.Sprint("tally/", i))
				if err != nil {
					return nil, err
				}
				sum.Data = append(sum.Data, tally...)
			}
			return &training.Result{Artifacts: []training.Artifact{sum}, Spent: []string{"tally/"}, Fit: -7.5}, nil
		})
		add("name", 1, func(ctx context.Context, w training.Workspace, _ int) (*training.Result, error) {
			sum, err := w.Artifact(ctx, "sum")
			topic := model.Topic{ID: in.NextTopic, Name: fmt.Sprintf("seed %d, %d words", in.Settings.Seed, len(sum))}
			return &training.Result{Model: &model.Model{Topics: []model.Topic{topic}}, Lexicon: &model.Lexicon{}}, err
		})
		add("place", len(in.Books), func(_ context.Context, _ training.Workspace, shard int) (*training.Result, error) {
			return &training.Result{Analyses: []model.Analysis{toyAnalysis(in.Books[shard], in.NextTopic)}}, nil
		})
		return stages
	}
}

func toyAnalysis(b model.Book, topic model.TopicID) model.Analysis {
	return model.Analysis{
		Placement: model.Placement{Book: b.ID, Digest: b.Digest, Topics: []model.BookTopic{{Topic: topic, Tokens: int32(b.Words)}}},
		Profile:   model.Profile{Book: b.ID},
	}
}

// toyShelver makes every book that it knows a neighbour of the new one.
type toyShelver []model.Profile

func (known toyShelver) Analyse(b model.Book, _ *text.Tokens) model.Analysis {
	if b.Key == "poison" {
		panic("poisoned")
	}
	a := toyAnalysis(b, 1)
	for _, p := range known {
		a.Placement.Neighbours = append(a.Placement.Neighbours, model.Neighbour{Book: p.Book})
	}
	return a
}

func toyConfig(before hook) Config {
	return Config{
		Workers: 3, Lease: testLease, Logger: slog.New(slog.DiscardHandler), Plan: toyPlan(before),
		NewShelver: func(_ *model.Lexicon, profiles []model.Profile) Shelver { return toyShelver(profiles) },
	}
}

// fixture is a small library in a database of its own.
type fixture struct {
	*testing.T
	url   string
	store *store.Store
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	return fixtureAt(t, storetest.URL(t))
}

func fixtureAt(t *testing.T, url string) *fixture {
	f := &fixture{T: t, url: url}
	f.store = f.open(url)
	for i := range testBooks {
		f.addBook(fmt.Sprint("book", i), i+1)
	}
	return f
}

func (f *fixture) open(url string) *store.Store {
	s, err := store.Open(f.Context(), url)
	f.check(err)
	f.Cleanup(s.Close)
	return s
}

func (f *fixture) addBook(key string, words int) model.Book {
	return storetest.PutBook(f, f.store, key, model.Record{Title: key}, strings.Repeat("canal ", words))
}

func (f *fixture) jobs(before hook) *Jobs { return f.jobsWith(toyConfig(before)) }

func (f *fixture) jobsWith(config Config) *Jobs {
	j, err := New(f.store, config)
	f.check(err)
	return j
}

func (f *fixture) train(options model.RunOptions) *model.Run {
	f.Helper()
	run, err := f.jobs(nil).Train(f.Context(), options, nil)
	f.check(err)
	return run
}

func (f *fixture) start(options model.RunOptions) *model.Run {
	f.Helper()
	run, err := f.jobs(nil).Start(f.Context(), options)
	f.check(err)
	return run
}

// background runs work until the test ends.
func (f *fixture) background(work func(context.Context) error) {
	done := make(chan error)
	go func() { done <- work(f.Context()) }()
	f.Cleanup(func() { f.check(<-done) })
}

func (f *fixture) await(id model.ModelID) *model.Run {
	f.Helper()
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	defer cancel()
	run, err := f.jobs(nil).watch(ctx, id, nil)
	f.check(err)
	return run
}

// eventually waits until an SQL condition holds.
func (f *fixture) eventually(condition string) {
	f.Helper()
	for deadline := time.Now().Add(time.Minute); !f.holds(condition); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("never came true: %s", condition)
		}
	}
}

func (f *fixture) expect(condition string) {
	f.Helper()
	if !f.holds(condition) {
		f.Errorf("not true: %s", condition)
	}
}

func (f *fixture) holds(condition string) (holds bool) {
	f.Helper()
	f.check(f.store.Pool().QueryRow(f.Context(), `SELECT coalesce(`+condition+`, false)`).Scan(&holds))
	return holds
}

func (f *fixture) exec(sql string) {
	f.Helper()
	_, err := f.store.Pool().Exec(f.Context(), sql)
	f.check(err)
}

// expectLive checks that a run's model is published and whole.
func (f *fixture) expectLive(id model.ModelID) {
	f.Helper()
	run, err := f.store.Run(f.Context(), id)
	f.check(err)
	if run.State != model.RunFinished || !run.Live || run.Fraction() != 1 {
		f.Fatalf("the run is not finished and live: %+v", run)
	}
	m, err := f.store.Model(f.Context(), id)
	f.check(err)
	placements, err := f.store.Placements(f.Context(), id)
	f.check(err)
	if want := fmt.Sprintf("seed %d, 15 words", run.Settings.Seed); m.ID != id || m.Topics[0].Name != want || len(placements) != testBooks {
		f.Errorf("got model %+v with %d placements, want topic %q and %d", m, len(placements), want, testBooks)
	}
	f.expect(`NOT EXISTS (SELECT FROM run_inputs UNION ALL SELECT FROM run_artifacts UNION ALL SELECT FROM run_shards)`)
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}
