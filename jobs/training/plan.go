// Package training lays out a training run as stages of independent shards.
// Every shard is a pure function of the run's [Input] and of what earlier stages
// left in the [Workspace], so the model does not depend on who runs which shard,
// in what order, or how often.
package training

import (
	"cmp"
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Input is all that a run depends on. It is fixed when the run starts.
type Input struct {
	Settings model.Settings
	// Books are those that have a text, in order of key.
	Books []model.Book
	// StopWords and Editions are those of [model.Curation].
	StopWords []string
	Editions  map[model.BookPair]bool
	// NextTopic is the first topic ID that no model has used.
	NextTopic model.TopicID
}

// Stage is one step of a run. Its shards may run at once, on any machines, when
// every shard of the stage before has finished.
type Stage struct {
	// Name is unique within the plan, and Title is for people.
	Name, Title string
	// Shards is at least one. Each takes seconds at most.
	Shards int
	// Cost estimates the whole stage in seconds of one core.
	Cost float64
	// Run does one shard, and returns soon after ctx is cancelled.
	Run func(ctx context.Context, w Workspace, shard int) (*Result, error)
}

// Plan returns the stages of a run. The same input always gives the same plan.
// Its stages share decoded artifacts, so a process should keep one plan for as
// long as it works on the run. They are safe for concurrent use.
func Plan(in *Input) []Stage {
	r := newRun(in)
	r.method = cmp.Or(in.Settings.Method, suitedMethod(in.Books))
	learning := r.dcmLDA
	if r.method == model.MethodUTD {
		learning = r.discovery
	}
	return slices.Concat(r.preparation(), learning(), r.finishing())
}

// Discovery measures better on collections of many short items, and DCM-LDA on all others.
const (
	manyItems = 1000
	shortItem = 600 // In words.
)

// suitedMethod picks discovery if there are many short items and they hold most of the words.
func suitedMethod(books []model.Book) model.Method {
	var items, shortWords, words int
	for _, book := range books {
		if words += book.Words; book.Words < shortItem {
			items, shortWords = items+1, shortWords+book.Words
		}
	}
	if items >= manyItems && 2*shortWords > words {
		return model.MethodUTD
	}
	return model.MethodDCMLDA
}
