package training

import (
	"errors"
	"fmt"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/classifier"
	"github.com/polyshelf/polyshelf/model/cluster"
	"github.com/polyshelf/polyshelf/model/discovery"
	"github.com/polyshelf/polyshelf/model/shelving"
)

const (
	// The events are dealt into one share for this many batches.
	batchesPerShare = 2
	mostShares      = 32
)

// The first two families are by batch, and the others by share or by round.
const (
	pairs      artifact[discovery.Pairs]     = "pairs/"
	cuttings   artifact[[]discovery.Passage] = "passages/"
	twins      artifact[[]cluster.Link]      = "twins/"
	meetings   artifact[[]discovery.Group]   = "intersections/"
	gifts      artifact[discovery.Tally]     = "gifts/"
	discovered artifact[[]discovery.Topic]   = "discovered/"

	terms    artifact[*discovery.Terms]    = "terms/"
	events   artifact[[]discovery.Passage] = "events/"
	revisers artifact[discovery.Reviser]   = "reviser/"
)

// discoverer is a run of unsupervised topic discovery.
type discoverer struct {
	*run
	// shares is the number of shards in the stages that go by event.
	shares int
}

func (r *run) discovery() []Stage {
	d := discoverer{r, min((r.batchCount()+batchesPerShare-1)/batchesPerShare, mostShares)}
	stages := []Stage{
		r.stage("pairs", "Looking for phrases", r.batchCount(), 0.04, d.countPairs),
		r.stage("terms", "Choosing the phrases", 1, 0.005, d.chooseTerms),
		r.stage("cut", "Cutting the texts into passages", r.batchCount(), 0.04, d.cut),
		r.stage("twins", "Finding near-identical passages", d.shares, 0.04, d.findTwins),
		r.stage("events", "Merging near-identical passages", 1, 0.01, d.mergeTwins),
		r.stage("intersect", "Finding what neighbouring passages share", d.shares, 0.1, d.intersect),
		r.stage("revise-0", "Choosing the first topics", 1, 0.01, d.revise(0)),
	}
	for i, step := range discovery.Rounds {
		round := i + 1
		title := fmt.Sprintf("Round %d of %d: ", round, len(discovery.Rounds))
		stages = append(stages,
			r.stage(fmt.Sprint("assign-", round), title+step.Title, d.shares, 0.05, d.assign(round, step)),
			r.stage(fmt.Sprint("revise-", round), title+"revising the topics", 1, 0.01, d.revise(round)))
	}
	return stages
}

// originals returns the books of the task's batch that are learned from, and the vocabulary.
func (d discoverer) originals(t *task) ([]source, *model.Vocabulary, error) {
	list, err := d.wordList(t)
	if err != nil {
		return nil, nil, err
	}
	batch, err := sources.at(t.shard).load(t)
	return slices.DeleteFunc(batch, func(s source) bool { return s.Repeat }), &list.Vocabulary, err
}

func (d discoverer) countPairs(t *task) error {
	batch, v, err := d.originals(t)
	if err != nil {
		return err
	}
	documents := make([]*model.Document, len(batch))
	for i, s := range batch {
		documents[i] = s.Document
	}
	return pairs.at(t.shard).save(t, discovery.CountPairs(documents, v))
}

func (d discoverer) chooseTerms(t *task) error {
	list, err := d.wordList(t)
	if err != nil {
		return err
	}
	total := make(discovery.Pairs)
	if err := pairs.each(t, d.batchCount(), total.Add); err != nil {
		return err
	}
	pairs.spend(t)
	return terms.save(t, discovery.NewTerms(total, &list.Vocabulary))
}

func (d discoverer) cut(t *task) error {
	known, err := once(t, func() (*discovery.Terms, error) { return terms.load(t) })
	if err != nil {
		return err
	}
	batch, v, err := d.originals(t)
	if err != nil {
		return err
	}
	var passages []discovery.Passage
	for _, s := range batch {
		seed := shelving.Seed(d.Settings.Seed, d.Books[s.Book].Digest)
		passages = append(passages, known.Cut(s.Document, d.creators[s.Book], v, seed)...)
	}
	return cuttings.at(t.shard).save(t, passages)
}

// passages returns the passages of all the batches, whose number is bounded, and their terms.
func (d discoverer) passages(t *task) ([]discovery.Passage, *discovery.Terms, error) {
	known, err := terms.load(t)
	if err != nil {
		return nil, nil, err
	}
	all, err := joined(t, cuttings, d.batchCount())
	return all, known, err
}

func (d discoverer) findTwins(t *task) error {
	finder, err := once(t, func() (*discovery.Twins, error) {
		all, known, err := d.passages(t)
		if err != nil {
			return nil, err
		}
		return discovery.NewTwins(all, known), nil
	})
	if err != nil {
		return err
	}
	return twins.at(t.shard).save(t, finder.Links(t.shard, d.shares))
}

func (d discoverer) mergeTwins(t *task) error {
	all, known, err := d.passages(t)
	if err != nil {
		return err
	}
	linked, err := joined(t, twins, d.shares)
	if err != nil {
		return err
	}
	cuttings.spend(t)
	twins.spend(t)
	merged := known.Events(all, linked)
	reviser := discovery.Reviser{General: known.GeneralLanguage(merged), Events: len(merged), Detail: d.Settings.Detail}
	return errors.Join(events.save(t, merged), revisers.save(t, reviser))
}

func (d discoverer) intersect(t *task) error {
	retriever, err := once(t, func() (*discovery.Retriever, error) {
		known, errTerms := terms.load(t)
		all, errEvents := events.load(t)
		reviser, errReviser := revisers.load(t)
		if err := errors.Join(errTerms, errEvents, errReviser); err != nil {
			return nil, err
		}
		return discovery.NewRetriever(all, known, reviser.General), nil
	})
	if err != nil {
		return err
	}
	events.spend(t)
	groups := retriever.Intersect(t.shard, d.shares)
	return errors.Join(meetings.at(t.shard).save(t, groups), gifts.at(0).at(t.shard).save(t, retriever.Seed(groups)))
}

func (d discoverer) assign(round int, step discovery.Round) func(*task) error {
	return func(t *task) error {
		c, err := once(t, func() (*classifier.Classifier, error) {
			topics, errTopics := discovered.at(round - 1).load(t)
			reviser, errReviser := revisers.load(t)
			if err := errors.Join(errTopics, errReviser); err != nil {
				return nil, err
			}
			return discovery.Classifier(topics, reviser.General), nil
		})
		if err != nil {
			return err
		}
		groups, err := meetings.at(t.shard).load(t)
		if err != nil {
			return err
		}
		discovered.at(round - 1).spend(t)
		return gifts.at(round).at(t.shard).save(t, step.Tally(groups, c))
	}
}

func (d discoverer) revise(round int) func(*task) error {
	return func(t *task) error {
		total := make(discovery.Tally)
		if err := gifts.at(round).each(t, d.shares, total.Add); err != nil {
			return err
		}
		reviser, err := revisers.load(t)
		if err != nil {
			return err
		}
		gifts.at(round).spend(t)
		topics := reviser.Revise(total)
		if round < len(discovery.Rounds) {
			return discovered.at(round).save(t, topics)
		}
		known, err := terms.load(t)
		if err != nil {
			return err
		}
		meetings.spend(t)
		return learned.save(t, known.Spell(topics))
	}
}
