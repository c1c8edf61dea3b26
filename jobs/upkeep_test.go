package jobs

import (
	"context"
	"testing"
	"time"

	"github.com/riverqueue/river"

	"github.com/polyshelf/polyshelf/model"
)

func TestShelve(t *testing.T) {
	f := newFixture(t)
	j := f.jobs(nil)
	shelve := func(want int) {
		t.Helper()
		if n, err := j.Shelve(t.Context()); err != nil || n != want {
			t.Fatalf("shelved %d, %v; want %d", n, err, want)
		}
	}
	shelve(0)
	run := f.train(publishing)
	f.addBook("late1", 6)
	f.addBook("poison", 7)
	f.addBook("book0", 8)
	shelve(2)
	shelve(0)
	f.expect(`(SELECT number = 2 FROM revisions WHERE part = 'model')`)

	later := f.addBook("late2", 9)
	shelve(1)
	placements, err := f.store.Placements(t.Context(), run.ID)
	f.check(err)
	if p := placements[len(placements)-1]; p.Book != later.ID || !p.Late || len(p.Neighbours) != testBooks+1 {
		t.Errorf("the last book should know every earlier one once: %+v", p)
	}
}

func TestWorkTrainsAndShelvesByItself(t *testing.T) {
	f := newFixture(t)
	f.background(f.jobs(nil).Work)
	f.eventually(`(SELECT model_id = 1 FROM publication)`)

	f.addBook("one in six", 6)
	f.eventually(`EXISTS (SELECT FROM analyses WHERE model_id = 1 AND late)`)
	f.addBook("two in seven", 7)
	f.eventually(`(SELECT model_id = 2 FROM publication)`)
	f.expect(`(SELECT books = 7 FROM runs WHERE id = 2)`)

	f.addBook("one in eight", 8)
	f.check(f.store.RollBack(t.Context(), 2))
	f.eventually(`(SELECT count(*) = 8 FROM analyses WHERE model_id = 1)`)
}

func TestTrainIfStaleRespectsAnAdminsChoice(t *testing.T) {
	f := newFixture(t)
	j := f.jobs(nil)
	expectRuns := func(want int) {
		t.Helper()
		f.check(j.TrainIfStale(t.Context()))
		if runs, err := f.store.Runs(t.Context(), want+1); err != nil || len(runs) != want {
			t.Fatalf("%d runs, %v; want %d", len(runs), err, want)
		}
	}
	expectRuns(1)
	expectRuns(1)
	_, err := f.store.AbandonRun(t.Context(), 1, model.RunFailed, "a full disk")
	f.check(err)
	expectRuns(2)
	f.check(j.Cancel(t.Context(), 2))
	expectRuns(2)

	f.train(model.RunOptions{Settings: model.Settings{Seed: 7}, Publish: true})
	f.addBook("one in six", 6)
	expectRuns(3)
	f.addBook("two in seven", 7)
	expectRuns(4)
	f.background(j.WorkOnRuns)
	if run := f.await(4); run.Settings.Seed != 7 || !run.Live {
		t.Errorf("got %+v", run)
	}
	f.check(f.store.RollBack(t.Context(), 4))
	expectRuns(4)
}

func TestScheduleTrainsOnlyAChangedCollection(t *testing.T) {
	f := newFixture(t)
	f.train(publishing)
	set := time.Date(2030, 3, 4, 12, 0, 0, 0, time.UTC)
	f.check(f.store.SetSchedule(t.Context(), model.Schedule{Frequency: model.Daily, Hour: 2}, set))
	expectRun := func(hoursLater time.Duration, want bool) {
		t.Helper()
		f.check(f.jobs(nil).keepSchedule(t.Context(), set.Add(hoursLater*time.Hour)))
		if got := f.holds(`EXISTS (SELECT FROM runs WHERE state = 'running' AND NOT publish)`); got != want {
			t.Fatalf("after %d hours, running is %t", hoursLater, got)
		}
	}
	expectRun(14, false)
	f.addBook("newer", 6)
	expectRun(37, false)
	expectRun(100, true)
}

func TestPruneSparesLiveAndRollbackModels(t *testing.T) {
	f := newFixture(t)
	for i := range 7 {
		f.train(model.RunOptions{Publish: i < 3})
	}
	f.expect(`(SELECT array_agg(id ORDER BY id) = '{2,3,5,6,7}' FROM models)`)
	f.expect(`(SELECT count(DISTINCT model_id) = 5 FROM analyses)`)
	f.expect(`(SELECT count(*) = 7 FROM runs)`)
}

type greeting struct{ Text string }

func (greeting) Kind() string { return "greeting" }

func TestOtherPackagesJobs(t *testing.T) {
	f := newFixture(t)
	j, heard := f.jobs(nil), make(chan string, 9)
	Register(j, river.WorkFunc(func(_ context.Context, job *river.Job[greeting]) error {
		heard <- job.Args.Text
		return nil
	}))
	f.check(j.Enqueue(t.Context(), f.store, greeting{"hello"}))
	f.background(j.Work)
	if got := <-heard; got != "hello" {
		t.Errorf("heard %q", got)
	}
}
