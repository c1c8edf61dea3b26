package jobs

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store/storetest"
)

func TestTrainPublishesAndRecords(t *testing.T) {
	f := newFixture(t)
	var plans atomic.Int32
	config := toyConfig(nil)
	config.Plan = func(in *training.Input) []training.Stage {
		plans.Add(1)
		return toyPlan(func(_ context.Context, stage, _ int) error {
			if stage == 2 && !f.holds(`(SELECT array_agg(name) = '{sum}' FROM run_artifacts)`) {
				return errors.New("spent artifacts were not deleted")
			}
			return nil
		})(in)
	}
	options := model.RunOptions{Settings: model.Settings{Seed: math.MaxUint64, Detail: model.DetailFine}, Publish: true}
	run, err := f.jobsWith(config).Train(t.Context(), options, nil)
	f.check(err)
	f.expectLive(run.ID)
	if run.RunOptions != options || run.Books != testBooks || run.Topics != 1 || run.Stages[1].Fit != -7.5 {
		t.Errorf("wrong record: %+v", run)
	}
	for _, s := range run.Stages {
		if s.Busy <= 0 || s.Started.IsZero() || s.Ended.Before(s.Started) {
			t.Errorf("wrong timings: %+v", s)
		}
	}
	if plans.Load() != 2 {
		t.Errorf("planned %d times, want once to start and once to work", plans.Load())
	}
}

func TestChecksumsIgnoreIDs(t *testing.T) {
	f := newFixture(t)
	first, again := f.train(publishing), f.train(publishing)
	other := f.train(model.RunOptions{Settings: model.Settings{Seed: 2}})
	if first.Checksum != again.Checksum || first.Checksum == other.Checksum || first.Corpus != other.Corpus {
		t.Errorf("checksums %s, %s and %s; corpora %s and %s", first.Checksum, again.Checksum, other.Checksum, first.Corpus, other.Corpus)
	}
	f.expect(`(SELECT array_agg(last_topic ORDER BY id) = '{1,2,3}' FROM runs)`)
	f.expectLive(again.ID)
}

func TestEveryJobRunTwice(t *testing.T) {
	f := newFixture(t)
	f.exec(`
		CREATE FUNCTION twin() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO river_job (kind, queue, args, max_attempts) VALUES (new.kind, new.queue, new.args, new.max_attempts);
			RETURN NULL;
		END $$;
		CREATE TRIGGER twin AFTER INSERT ON river_job FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION twin()`)
	// Both copies of the shard that gives the model are in hand before either ends.
	var twins sync.WaitGroup
	twins.Add(2)
	var arrivals atomic.Int32
	run, err := f.jobs(func(_ context.Context, stage, _ int) error {
		if stage == 2 && arrivals.Add(1) <= 2 {
			twins.Done()
			twins.Wait()
		}
		return nil
	}).Train(t.Context(), publishing, nil)
	f.check(err)
	f.expectLive(run.ID)
	f.expect(`(SELECT count(*) = 2 * 12 FROM river_job)`)
	f.expect(`(SELECT number = 1 FROM revisions WHERE part = 'model')`)
}

func TestWorkerLimitHoldsAcrossProcesses(t *testing.T) {
	f := newFixture(t)
	var busy, exceeded atomic.Int32
	config := toyConfig(func(context.Context, int, int) error {
		if busy.Add(1) > 2 {
			exceeded.Add(1)
		}
		time.Sleep(30 * time.Millisecond)
		busy.Add(-1)
		return nil
	})
	config.Lease = time.Minute
	f.background(f.jobsWith(config).WorkOnRuns)
	options := publishing
	options.WorkerLimit = 2
	run, err := f.jobsWith(config).Train(t.Context(), options, nil)
	f.check(err)
	f.expectLive(run.ID)
	if exceeded.Load() > 0 {
		t.Error("more than two shards were in hand at once")
	}
}

func TestOneRunAtATime(t *testing.T) {
	f := newFixture(t)
	held := f.start(model.RunOptions{Settings: publishing.Settings})
	if _, err := f.jobs(nil).Start(t.Context(), publishing); !errors.Is(err, model.ErrConflict) {
		t.Errorf("a second run gave %v", err)
	}
	if joined := f.train(publishing); joined.ID != held.ID {
		t.Errorf("started run %d instead of joining %d", joined.ID, held.ID)
	}
	f.expectLive(held.ID)

	other := f.start(model.RunOptions{Settings: model.Settings{Seed: 2}})
	if queued := f.train(publishing); queued.ID != other.ID+1 || f.await(other.ID).State != model.RunFinished {
		t.Errorf("run %d did not wait for one with other settings", queued.ID)
	}

	outdated := f.start(publishing)
	f.addBook("newer", 9)
	if fresh := f.train(publishing); fresh.ID == outdated.ID || fresh.Books != testBooks+1 {
		t.Errorf("joined a run on an older collection: %+v", fresh)
	}
}

func TestRefusedRuns(t *testing.T) {
	f := newFixture(t)
	for _, options := range []model.RunOptions{
		{Settings: model.Settings{Method: "lsa"}}, {Settings: model.Settings{Detail: "vast"}}, {WorkerLimit: -1},
	} {
		if _, err := f.jobs(nil).Start(t.Context(), options); !errors.Is(err, model.ErrInvalid) {
			t.Errorf("%+v gave %v", options, err)
		}
	}
	f.store = storetest.New(t)
	if _, err := f.jobs(nil).Train(t.Context(), publishing, nil); !errors.Is(err, model.ErrConflict) {
		t.Errorf("an empty library gave %v", err)
	}
}

func TestCancelReachesWorkersAndLeavesNothing(t *testing.T) {
	f := newFixture(t)
	live := f.train(publishing)
	reached, stopped := make(chan struct{}, 99), make(chan struct{}, 99)
	f.background(f.jobs(func(ctx context.Context, stage, shard int) error {
		if stage == 3 && shard == 4 {
			reached <- struct{}{}
			<-ctx.Done()
			stopped <- struct{}{}
		}
		return nil // A shard that ignores its context must not be stored either.
	}).WorkOnRuns)
	run := f.start(publishing)
	<-reached
	f.check(f.jobs(nil).Cancel(t.Context(), run.ID))
	<-stopped
	if got := f.await(run.ID); got.State != model.RunCancelled || got.Kept {
		t.Errorf("got %+v", got)
	}
	f.expectLive(live.ID)
	f.expect(`NOT EXISTS (SELECT FROM analyses WHERE model_id = 2)`)
	if err := f.jobs(nil).Cancel(t.Context(), live.ID); !errors.Is(err, model.ErrConflict) {
		t.Errorf("cancelling a finished run gave %v", err)
	}
}

func TestStoppedTrainerHandsBackItsShards(t *testing.T) {
	f := newFixture(t)
	ctx, stop := context.WithCancel(t.Context())
	_, err := f.jobs(func(ctx context.Context, stage, _ int) error {
		if stage == 1 {
			stop()
			<-ctx.Done()
		}
		return ctx.Err()
	}).Train(ctx, publishing, nil)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	f.expect(`(SELECT count(*) = 1 FROM river_job WHERE state = 'available')`)
	f.expectLive(f.train(publishing).ID)
	f.expect(`(SELECT count(*) = 1 FROM runs)`)
}

func TestFailureNamesItsCauseAndSparesTheLiveModel(t *testing.T) {
	t.Parallel()
	failAt := func(fail func() error) hook {
		return func(_ context.Context, stage, _ int) error {
			if stage == 2 {
				return fail()
			}
			return nil
		}
	}
	fullDisk := func(table string) string {
		return `
			CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
				RAISE disk_full USING MESSAGE = 'No space left on device';
			END $$;
			CREATE TRIGGER refuse BEFORE INSERT ON ` + table + ` EXECUTE FUNCTION refuse()`
	}
	for name, c := range map[string]struct {
		before     hook
		sql, cause string
	}{
		"error":                {before: failAt(func() error { return errors.New("no names") }), cause: "name, part 1 of 1: no names"},
		"panic":                {before: failAt(func() error { panic("out of range") }), cause: "out of range"},
		"full disk":            {sql: fullDisk("analyses"), cause: "disk is full"},
		"full disk to publish": {sql: fullDisk("topic_fates"), cause: "No space left on device"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			live := f.train(publishing)
			f.exec(c.sql)
			run, err := f.jobs(c.before).Train(t.Context(), publishing, nil)
			if err == nil || run.State != model.RunFailed || !strings.Contains(err.Error(), c.cause) {
				t.Fatalf("got %v, want a failure with %q", err, c.cause)
			}
			f.expectLive(live.ID)
		})
	}
}

func TestPassingErrorIsRetried(t *testing.T) {
	f := newFixture(t)
	var attempts atomic.Int32
	run, err := f.jobs(func(_ context.Context, stage, _ int) error {
		if stage == 1 && attempts.Add(1) < 3 {
			return errors.New("not yet")
		}
		return nil
	}).Train(t.Context(), publishing, nil)
	f.check(err)
	f.expectLive(run.ID)
}

func TestAnotherReleaseCannotJoin(t *testing.T) {
	f := newFixture(t)
	f.start(publishing)
	config := toyConfig(nil)
	config.Plan = func(in *training.Input) []training.Stage { return toyPlan(nil)(in)[1:] }
	if _, err := f.jobsWith(config).Train(t.Context(), publishing, nil); err == nil || !strings.Contains(err.Error(), "another release") {
		t.Errorf("got %v", err)
	}
}

func TestDamagedBookFailsAlone(t *testing.T) {
	f := newFixture(t)
	damaged := f.addBook("damaged", 20)
	f.exec(`UPDATE tokens SET data = 'rot' WHERE digest = '` + damaged.Digest + `'`)
	if run := f.train(publishing); !run.Live || !slices.Equal(run.Failed(), []model.BookID{damaged.ID}) {
		t.Errorf("got %+v", run)
	}
}

func TestRunOutlastsChangesToItsBooks(t *testing.T) {
	f := newFixture(t)
	run := f.start(publishing)
	f.addBook("book0", 40)
	f.check(f.store.Prune(t.Context(), keptModels))
	f.background(f.jobs(nil).WorkOnRuns)
	f.await(run.ID)
	f.expectLive(run.ID)
	f.check(f.store.Prune(t.Context(), keptModels))
	f.expect(`(SELECT count(*) FROM tokens) = (SELECT count(*) FROM books)`)
}

func TestEstimateLearnsFromTheLastRun(t *testing.T) {
	f := newFixture(t)
	estimate := func(limit int) time.Duration {
		e, err := f.jobs(nil).Estimate(t.Context(), model.RunOptions{WorkerLimit: limit})
		f.check(err)
		return e.Time
	}
	// Two stages cost 5 s in five shards, and two cost 1 s in one.
	if one, two := estimate(1), estimate(2); one != 12*time.Second || two != 7*time.Second {
		t.Errorf("estimated %v and %v", one, two)
	}
	f.train(publishing)
	f.exec(`UPDATE run_stages SET busy = cost * interval '3 s'`)
	if got := estimate(1); got != 36*time.Second {
		t.Errorf("estimated %v after a run that took three times its cost", got)
	}
}

// BenchmarkEmptyRun measures what running costs apart from the stages' own work.
func BenchmarkEmptyRun(b *testing.B) {
	const stages, shards = 25, 8
	s := storetest.New(b)
	storetest.PutBook(b, s, "book", model.Record{}, "canal")
	j, err := New(s, Config{Workers: 2, Plan: func(in *training.Input) []training.Stage {
		empty := training.Stage{Shards: shards, Run: func(context.Context, training.Workspace, int) (*training.Result, error) {
			return &training.Result{}, nil
		}}
		return append(slices.Repeat([]training.Stage{empty}, stages), toyPlan(nil)(in)...)
	}})
	for err == nil && b.Loop() {
		_, err = j.Train(b.Context(), publishing, nil)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*(stages*shards+toyStages)), "ms/shard")
}
