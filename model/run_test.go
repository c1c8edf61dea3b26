package model_test

import (
	"testing"
	"time"

	"github.com/polyshelf/polyshelf/model"
)

func TestTimeLeft(t *testing.T) {
	start := time.Now()
	run := model.Run{Started: start, Stages: []model.RunStage{{Shards: 2, Cost: 20}, {Shards: 3, Cost: 20}}}
	if _, known := run.Left(start.Add(time.Second)); known {
		t.Error("knew the time left before any work was done")
	}
	run.Stages[0].Done, run.Stages[0].Busy = 1, 20*time.Second
	for elapsed, want := range map[time.Duration]time.Duration{
		10 * time.Second: 30 * time.Second,
		time.Hour:        time.Minute, // It stood interrupted.
	} {
		if got, _ := run.Left(start.Add(elapsed)); got != want {
			t.Errorf("after %v: got %v, want %v", elapsed, got, want)
		}
	}
}

func TestScheduleNext(t *testing.T) {
	monday := time.Date(2029, time.December, 31, 2, 0, 0, 0, time.UTC)
	for schedule, want := range map[model.Schedule]time.Time{
		{Frequency: model.Never}:                                   {},
		{Frequency: model.Daily, Hour: 3}:                          monday.Add(time.Hour),
		{Frequency: model.Daily, Hour: 2}:                          monday.AddDate(0, 0, 1),
		{Frequency: model.Weekly, Hour: 2, Weekday: time.Monday}:   monday.AddDate(0, 0, 7),
		{Frequency: model.Weekly, Hour: 2, Weekday: time.Saturday}: monday.AddDate(0, 0, 5),
	} {
		if got, on := schedule.Next(monday); !got.Equal(want) || on == want.IsZero() {
			t.Errorf("%+v: got %v, want %v", schedule, got, want)
		}
	}
}
