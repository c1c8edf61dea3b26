package training

import (
	"cmp"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/groups"
	"github.com/polyshelf/polyshelf/model/lineage"
	"github.com/polyshelf/polyshelf/model/naming"
	"github.com/polyshelf/polyshelf/model/quality"
)

const relatedTopics = 10

// judged is a draft on its way to being a finished topic.
type judged struct {
	*draft
	topic   model.Topic
	leading []quality.Word
}

// name finishes the library's topics: it judges, numbers, names and groups them.
func (r *run) name(t *task) error {
	list, err := r.wordList(t)
	if err != nil {
		return err
	}
	all, err := r.allDrafts(t)
	if err != nil {
		return err
	}
	m, err := r.allMeasures(t)
	if err != nil {
		return err
	}
	old, oldLexicon, err := t.Previous(t.ctx)
	if err != nil {
		return err
	}
	drafts.spend(t)
	measured.spend(t)

	// The largest topics take the first IDs and have the first choice of names.
	slices.SortStableFunc(all, func(a, b draft) int { return cmp.Compare(b.Evidence.Tokens, a.Evidence.Tokens) })
	lexicon := &model.Lexicon{Method: r.method, Vocabulary: list.Vocabulary, General: list.General}
	topics := make([]*judged, len(all))
	for i := range all {
		topics[i] = r.assess(&all[i], m, list)
		lexicon.DCMs = append(lexicon.DCMs, all[i].DCM)
	}
	result := &model.Model{Settings: r.Settings}
	result.Settings.Method = r.method
	var ids []model.TopicID
	ids, result.Successions = lineage.Match(old, oldLexicon, lexicon, r.NextTopic)
	for i, id := range ids {
		topics[i].topic.ID = id
	}
	visible := r.judge(topics)
	byID := slices.SortedFunc(slices.Values(topics), func(a, b *judged) int { return cmp.Compare(a.topic.ID, b.topic.ID) })
	o := arrange(lexicon, byID)
	namer := naming.New(&list.Vocabulary, list.Usages)
	namer.Learn(evidenceOf(visible))
	nameTopics(namer, topics, visible)
	result.Groups = r.group(namer, visible, &list.Vocabulary)
	for _, j := range byID {
		result.Topics = append(result.Topics, j.topic)
	}
	t.result.Model, t.result.Lexicon = result, lexicon
	return finished.save(t, o)
}

// arrange gives the lexicon its topics in their final order, and each its company.
func arrange(lexicon *model.Lexicon, topics []*judged) outcome {
	o := outcome{Lexicon: lexicon, Places: make(map[int32]int32)}
	books := make([]model.Vector, len(topics))
	for i, j := range topics {
		lexicon.Topics, lexicon.DCMs[i] = append(lexicon.Topics, j.topic.ID), j.DCM
		o.Places[j.Topic], books[i] = int32(i), j.Shares
	}
	dcmlda.FindCompany(lexicon.DCMs, books)
	var sums model.Accumulator
	for i, j := range topics {
		j.Evidence.Wider = naming.Wider(lexicon.DCMs, i, &sums)
	}
	return o
}

// assess orders a topic's words and measures it.
func (r *run) assess(d *draft, m measures, list *wordList) *judged {
	d.Evidence.Mean = d.DCM.Mean
	for _, e := range d.Books {
		book := &r.Books[e.Index]
		d.Evidence.Sources = append(d.Evidence.Sources, naming.Source{Title: book.Title, Headings: book.Headings, Share: float64(e.Value), Creator: book.Creator()})
	}
	words := d.candidateWords()
	association := cmp.Or(m.Topics[d.Topic], new(quality.Cooccurrence)).Associate(words, m.Frequencies, m.Pages)
	order := quality.Order(d.Telling, association)

	topic := model.Topic{Quality: d.Quality}
	topic.Words = d.shownWords(order, &list.Vocabulary)
	order = order[:min(len(order), quality.LeadingWords)]
	var leading []quality.Word
	for _, position := range order {
		word := words[position]
		leading = append(leading, quality.Word{Folded: list.Vocabulary.Words[word], Usage: list.Usages[word]})
		topic.Quality.Exclusivity += min(1, d.Evidence.Counts.At(word)/float32(list.Usages[word].Count)) / float32(len(order))
	}
	topic.Quality.Coherence = float32(association.Mean(order))
	return &judged{d, topic, leading}
}

// judge looks for each topic's flaw, and returns the topics that readers see. Where
// too few are without one, it forgives the most coherent of the rest.
func (r *run) judge(topics []*judged) []*judged {
	const fewestShown = 8
	flawed := func(j *judged) bool { return j.topic.Flaw != model.FlawNone }
	ranked := slices.Clone(topics)
	slices.SortStableFunc(ranked, func(a, b *judged) int { return cmp.Compare(b.topic.Quality.Coherence, a.topic.Quality.Coherence) })
	for _, j := range topics {
		j.topic.Flaw = quality.Judge(j.leading, j.topic.Quality, quality.Library{
			Books: len(r.Books), Creators: r.creatorCount,
			Coherence: ranked[len(ranked)/4].topic.Quality.Coherence,
			Language:  r.Books[j.Books.Top(1)[0].Index].Language,
		})
	}
	shown := len(slices.DeleteFunc(slices.Clone(topics), flawed))
	for _, j := range ranked {
		if shown < min(fewestShown, (len(topics)+1)/2) && flawed(j) {
			j.topic.Flaw = model.FlawNone
			shown++
		}
	}
	return slices.DeleteFunc(slices.Clone(topics), flawed)
}

func evidenceOf(topics []*judged) []*naming.Evidence {
	evidence := make([]*naming.Evidence, len(topics))
	for i, j := range topics {
		evidence[i] = &j.Evidence
	}
	return evidence
}

func nameTopics(namer *naming.Namer, all, visible []*judged) {
	register := make(naming.Register)
	for _, j := range slices.Concat(visible, all) {
		if j.topic.Name == "" {
			candidates := namer.Candidates(&j.Evidence)
			j.topic.Name = register.Claim(candidates)
			j.topic.Candidates = slices.DeleteFunc(candidates, func(name string) bool { return name == j.topic.Name })
		}
	}
}

// group links the visible topics to their relatives and gathers them into named groups.
func (r *run) group(namer *naming.Namer, visible []*judged, v *model.Vocabulary) []model.Group {
	points := make([]model.Vector, len(visible))
	for i, j := range visible {
		points[i] = groups.Point(j.DCM.Mean, j.Books, v)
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
		var topics []*judged
		for _, member := range members {
			g.Topics, topics = append(g.Topics, visible[member].topic.ID), append(topics, visible[member])
		}
		g.Name = register.Claim(namer.GroupCandidates(evidenceOf(topics)))
		named = append(named, g)
	}
	return named
}
