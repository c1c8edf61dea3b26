package admin

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/web"
	"github.com/polyshelf/polyshelf/web/sheet"
)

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

// Run follows one run, and afterwards is its record.
func Run(v RunView) sheet.Page {
	stages := sheet.New("stages", "Stages of the run", 0, v.Stages,
		sheet.Words("Stage", func(s model.RunStage) sheet.Cell { return sheet.Text(s.Title) }),
		sheet.Figure("Parts", func(s model.RunStage) sheet.Cell { return sheet.Count(s.Shards) }),
		sheet.Figure("Done", func(s model.RunStage) sheet.Cell { return sheet.Count(s.Done) }),
		sheet.Figure("Time", func(s model.RunStage) sheet.Cell {
			if s.Ended.IsZero() {
				return sheet.Cell{}
			}
			return durationCell(s.Ended.Sub(s.Started))
		}),
	)
	return sheet.NewPage(runPage(v, stages), stages)
}

// durationCell gives CSV a length of time in seconds.
func durationCell(d time.Duration) sheet.Cell {
	if d < time.Minute {
		return sheet.Cell{Text: fmt.Sprintf("%.1f s", d.Seconds()), Number: d.Seconds()}
	}
	return sheet.Cell{Text: web.Duration(d), Number: d.Seconds()}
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
