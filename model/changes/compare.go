package changes

import (
	"slices"

	"github.com/polyshelf/polyshelf/model"
)

// Comparison sets a candidate beside the live model. Each live topic is in
// exactly one of Kept, Split, Merged and Retired.
type Comparison struct {
	// Kept topics have one successor, which is theirs alone or has their ID.
	// Split topics have several, and Merged ones give up their ID to a shared one.
	Kept, Split, Merged, Retired []Change
	// New are the candidate's topics that succeed none.
	New []*model.Topic
	// Carried are the edited topics whose edits stay in force unchanged. The
	// Undecided lose their ID, part of their subject, or the topic that they were
	// merged into.
	Carried, Undecided []Change
	Before, After      Figures
}

// Change is what becomes of one live topic.
type Change struct {
	Topic      *model.Topic
	Successors []*model.Topic
	Edits      model.TopicEdits
}

// Figures sum up the diagnostics of a model's topics.
type Figures struct {
	// Sound topics have no flaw. The means are over them.
	Sound, Flawed                 int
	Coherence, Exclusivity, Works float64
}

// Compare works out what publishing a candidate would change.
func Compare(live, candidate *model.Model, edits map[model.TopicID]model.TopicEdits) *Comparison {
	c := &Comparison{Before: measure(live), After: measure(candidate)}
	topics := make(map[model.TopicID]*model.Topic, len(candidate.Topics))
	for i := range candidate.Topics {
		topics[candidate.Topics[i].ID] = &candidate.Topics[i]
	}
	successions := Successions(live, candidate)
	forebears := make(map[model.TopicID]int)
	for _, s := range successions {
		for _, id := range s.Successors {
			forebears[id]++
		}
	}
	for i, s := range successions {
		change := Change{Topic: &live.Topics[i], Edits: edits[s.Topic]}
		for _, id := range s.Successors {
			change.Successors = append(change.Successors, topics[id])
		}
		same := slices.Equal(s.Successors, []model.TopicID{s.Topic})
		switch {
		case len(s.Successors) == 0:
			c.Retired = append(c.Retired, change)
		case len(s.Successors) > 1:
			c.Split = append(c.Split, change)
		case same || forebears[s.Successors[0]] == 1:
			c.Kept = append(c.Kept, change)
		default:
			c.Merged = append(c.Merged, change)
		}
		switch target := change.Edits.MergedInto; {
		case !inForce(change.Edits):
		case same && (target == 0 || topics[target] != nil):
			c.Carried = append(c.Carried, change)
		default:
			c.Undecided = append(c.Undecided, change)
		}
	}
	for _, t := range candidate.Topics {
		if forebears[t.ID] == 0 {
			c.New = append(c.New, topics[t.ID])
		}
	}
	return c
}

func inForce(e model.TopicEdits) bool {
	return e.Name != "" || e.ScopeNote != "" || e.Visibility != model.VisibilityAuto || e.MergedInto != 0 || len(e.Headings) > 0
}

func measure(m *model.Model) Figures {
	var f Figures
	for _, t := range m.Topics {
		if t.Flaw != model.FlawNone {
			f.Flawed++
			continue
		}
		f.Sound++
		f.Coherence += float64(t.Quality.Coherence)
		f.Exclusivity += float64(t.Quality.Exclusivity)
		f.Works += float64(t.Quality.Works)
	}
	n := float64(max(f.Sound, 1))
	f.Coherence, f.Exclusivity, f.Works = f.Coherence/n, f.Exclusivity/n, f.Works/n
	return f
}
