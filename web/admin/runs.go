package admin

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
)

// Models is the state of training, as the overview and the list of runs show it.
type Models struct {
	// Live, Active and Candidate are the runs whose model is published, that is in
	// progress, and whose model is newer than the live one. Any may be nil.
	Live, Active, Candidate *model.Run
	// Undecided counts the edited topics that the live model did not keep as they were.
	Undecided int
	Coverage  model.Coverage
	Schedule  model.Schedule
	Now       time.Time
}

// RunForm is the form that starts a run, as it was typed.
type RunForm struct {
	Method, Detail, Seed, Workers string
	Publish                       bool
	// Problem says why no such run can start. Otherwise there is an estimate.
	Problem  string
	Estimate model.Estimate
}

// History is one page of past runs.
type History struct {
	Runs   []*model.Run
	Paging web.Paging
}

// RunView is all that a run's page shows.
type RunView struct {
	*model.Run
	Now time.Time
	// Interrupted marks a run that no worker is at.
	Interrupted bool
	// Fallback is the model that a rollback would restore, or 0.
	Fallback model.ModelID
	LeftOut  []*collection.Book
}

// RunPath is the path of a run's page.
func RunPath(id model.ModelID) string { return fmt.Sprint("/admin/runs/", id) }

// FormOf fills the form with a run's options.
func FormOf(o model.RunOptions) RunForm {
	form := RunForm{
		Method: string(o.Settings.Method), Detail: string(o.Settings.Detail),
		Seed: strconv.FormatUint(o.Settings.Seed, 10), Publish: o.Publish,
	}
	if o.WorkerLimit > 0 {
		form.Workers = strconv.Itoa(o.WorkerLimit)
	}
	return form
}

// repeatPath leads to the form, filled with a run's settings.
func repeatPath(r *model.Run) string {
	form := FormOf(r.RunOptions)
	return web.With("/admin/runs", "method", form.Method, "detail", form.Detail, "seed", form.Seed, "workers", form.Workers)
}

var (
	methods = []web.Option{
		{Value: string(model.MethodAuto), Label: "Whichever suits the collection"},
		{Value: string(model.MethodDCMLDA), Label: "DCM-LDA, for books"},
		{Value: string(model.MethodUTD), Label: "Topic discovery, for short items"},
	}
	details = []web.Option{
		{Value: string(model.DetailBroad), Label: "Broad"},
		{Value: string(model.DetailNormal), Label: "Normal"},
		{Value: string(model.DetailFine), Label: "Fine"},
	}
	frequencies = []web.Option{
		{Value: string(model.Never), Label: "Never"},
		{Value: string(model.Daily), Label: "Every day"},
		{Value: string(model.Weekly), Label: "Every week"},
	}
	weekdays = numbered(7, func(day int) string { return time.Weekday(day).String() })
	hours    = numbered(24, func(hour int) string { return fmt.Sprintf("%02d:00", hour) })
)

func numbered(n int, label func(int) string) []web.Option {
	options := make([]web.Option, n)
	for i := range options {
		options[i] = web.Option{Value: strconv.Itoa(i), Label: label(i)}
	}
	return options
}

func runName(id model.ModelID) string { return fmt.Sprint("Run ", id) }

func describeSettings(s model.Settings) string {
	return fmt.Sprintf("%s, %s detail, seed %d", cmp.Or(s.Method, "automatic method"), cmp.Or(s.Detail, "normal"), s.Seed)
}

func runStatus(r *model.Run) (web.Tone, string) {
	switch {
	case r.Live:
		return web.Good, "Live"
	case r.Kept:
		return web.Neutral, "Finished"
	case r.State == model.RunFinished:
		return web.Neutral, "Pruned"
	case r.State == model.RunRunning:
		return web.Warn, "In progress"
	case r.State == model.RunFailed:
		return web.Bad, "Failed"
	}
	return web.Neutral, "Cancelled"
}

func timeLeft(r *model.Run, now time.Time) string {
	if left, known := r.Left(now); known {
		return "about " + web.Duration(max(left, time.Second)) + " left"
	}
	return "too early to tell the time left"
}

// stageTime is how long a stage took, or empty if it has not ended.
func stageTime(s model.RunStage) string {
	switch took := s.Ended.Sub(s.Started); {
	case s.Ended.IsZero():
		return ""
	case took < time.Minute:
		return fmt.Sprintf("%.1f s", took.Seconds())
	default:
		return web.Duration(took)
	}
}

func convergence(r *model.Run) []web.Point {
	var points []web.Point
	for _, s := range r.Stages {
		if s.Fit != 0 {
			step, _, _ := strings.Cut(s.Title, ":") // "Round 2 of 6", without what the stage does.
			points = append(points, web.Point{Label: step, Text: fmt.Sprintf("%.4f", s.Fit), Value: s.Fit})
		}
	}
	return points
}

func memory(bytes int64) string {
	if bytes < 950<<20 {
		return fmt.Sprintf("%d MB", (bytes>>20+49)/50*50)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/(1<<30))
}

func describeSchedule(m Models) string {
	due, on := m.Schedule.Next(m.Now)
	switch {
	case !on:
		return "No retraining is scheduled."
	case m.Schedule.Publish:
		return "The next retraining is on " + web.Moment(due) + ", if the collection has changed."
	}
	return "The next retraining is on " + web.Moment(due) + ", if the collection has changed. Its model will be held for review."
}
