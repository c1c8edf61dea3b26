package admin

import (
	"fmt"
	"strconv"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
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

// Runs starts a run, lists the past ones and sets the schedule.
func Runs(m Models, form RunForm, runs []*model.Run) sheet.Page {
	const runsPerPage, checksumShown = 20, 8
	history := sheet.New("runs", "Past runs", runsPerPage, runs,
		sheet.Words("Run", func(r *model.Run) sheet.Cell {
			return sheet.Cell{Text: runName(r.ID), Path: RunPath(r.ID), Number: float64(r.ID)}
		}),
		sheet.Words("State", func(r *model.Run) sheet.Cell { return sheet.Badge(runStatus(r)) }),
		sheet.Words("Started", func(r *model.Run) sheet.Cell { return sheet.Moment(r.Started) }),
		sheet.Words("Settings", func(r *model.Run) sheet.Cell { return sheet.Text(describeSettings(r.Settings)) }),
		sheet.Figure("Books", func(r *model.Run) sheet.Cell { return sheet.Count(r.Books) }),
		sheet.Figure("Topics", func(r *model.Run) sheet.Cell {
			if r.State != model.RunFinished {
				return sheet.Cell{}
			}
			return sheet.Count(r.Topics)
		}),
		sheet.Figure("Time", func(r *model.Run) sheet.Cell { return durationCell(r.Elapsed(m.Now)) }),
		sheet.Words("Checksum", func(r *model.Run) sheet.Cell {
			return sheet.Cell{Text: r.Checksum, Body: sheet.Text(r.Checksum[:min(checksumShown, len(r.Checksum))]).Draw()}
		}),
	)
	return sheet.NewPage(runsPage(m, form, history), history)
}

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
