package dcmlda

import "github.com/polyshelf/polyshelf/model"

// fewestPages is the length below which an item cannot carry topics of its own.
const fewestPages = 40

const (
	pagesPerOwn    = 10
	fewestOwn      = 8
	mostOwn        = 127
	pagesPerShared = 5
	fewestShared   = 70
	mostShared     = 190
	spareTopics    = 5
	pagesPerVoter  = 3
	// The last pass offers a book this many more topics.
	settlingShared = 55

	exploringSweeps = 90
	refiningSweeps  = 3
)

// Short reports whether an item must be bundled with others to find topics.
func Short(d *model.Document) bool { return len(d.Pages) < fewestPages }

// Exploring is the recipe of the first round, in which there are only own topics.
func Exploring(d *model.Document) Recipe {
	return Recipe{Own: min(len(d.Pages)/pagesPerOwn+fewestOwn, mostOwn), Sweeps: exploringSweeps}
}

// Refining is the recipe of the later rounds. The own topics take what the library
// has no topic for, and may become its next ones.
func Refining(d *model.Document) Recipe {
	recipe := Recipe{Shared: min(len(d.Pages)/pagesPerShared+fewestShared, mostShared), Sweeps: refiningSweeps}
	if !Short(d) {
		recipe.Own, recipe.PagesPerVoter = spareTopics, pagesPerVoter
	}
	return recipe
}

// Settling is the recipe that gives a book the topics that readers see.
func Settling(d *model.Document) Recipe {
	recipe := Refining(d)
	recipe.PagesPerVoter, recipe.Shared = 1, recipe.Shared+settlingShared
	return recipe
}
