package training

import (
	"cmp"
	"errors"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/groups"
	"github.com/polyshelf/polyshelf/model/naming"
)

const relatedTopics = 10

// judged is a topic that lacks only its name and its relatives.
type judged struct {
	*draft
	topic *model.Topic
}

// name finishes the model: it names the topics, and links and groups those that readers see.
func (r *run) name(t *task) error {
	list, errList := r.wordList(t)
	all, errDrafts := r.allDrafts(t)
	result, errModel := unnamed.load(t)
	o, errOutcome := r.outcome(t)
	if err := errors.Join(errList, errDrafts, errModel, errOutcome); err != nil {
		return err
	}
	drafts.spend(t)
	unnamed.spend(t)

	var visible, hidden []judged
	for i := range all {
		if j := (judged{&all[i], &result.Topics[i]}); j.topic.Flaw == model.FlawNone {
			visible = append(visible, j)
		} else {
			hidden = append(hidden, j)
		}
	}
	namer := r.newNamer(list)
	namer.Learn(evidenceOf(visible))
	register := make(naming.Register)
	for _, j := range slices.Concat(visible, hidden) {
		candidates := namer.Candidates(&j.Evidence)
		j.topic.Name = register.Claim(candidates)
		j.topic.Candidates = slices.DeleteFunc(candidates, func(name string) bool { return name == j.topic.Name })
	}
	result.Groups = r.group(namer, visible, &list.Vocabulary)
	slices.SortFunc(result.Topics, func(a, b model.Topic) int { return cmp.Compare(a.ID, b.ID) })
	t.result.Model, t.result.Lexicon = result, o.Lexicon
	return nil
}

func (r *run) newNamer(list *wordList) *naming.Namer {
	return naming.New(&list.Vocabulary, list.Usages, r.Books, r.creators)
}

func evidenceOf(topics []judged) []*naming.Evidence {
	evidence := make([]*naming.Evidence, len(topics))
	for i, j := range topics {
		evidence[i] = &j.Evidence
	}
	return evidence
}

// group links the visible topics to their relatives and gathers them into named groups.
func (r *run) group(namer *naming.Namer, visible []judged, v *model.Vocabulary) []model.Group {
	points := make([]model.Vector, len(visible))
	for i, j := range visible {
		points[i] = groups.Point(j.Mean, j.Books, v)
	}
	for i, relatives := range groups.Related(points, relatedTopics) {
		for _, relative := range relatives {
			visible[i].topic.Related = append(visible[i].topic.Related, visible[relative].topic.ID)
		}
	}
	var named []model.Group
	register := make(naming.Register)
	for _, members := range groups.Gather(points, r.Settings.Seed) {
		var g model.Group
		var topics []judged
		for _, member := range members {
			g.Topics, topics = append(g.Topics, visible[member].topic.ID), append(topics, visible[member])
		}
		g.Name = register.Claim(namer.GroupCandidates(evidenceOf(topics)))
		named = append(named, g)
	}
	return named
}
