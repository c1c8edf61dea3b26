package training

import (
	"cmp"
	"errors"
	"slices"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/lineage"
	"github.com/polyshelf/polyshelf/model/quality"
)

// outcome is the finished lexicon, with the place in it of each learned topic that
// some book backed in the end.
type outcome struct {
	Lexicon *model.Lexicon
	Places  map[int32]int32
}

const (
	finished artifact[*outcome] = "finished/"
	// unnamed is the model without its names and groups. Its topics are in the drafts' order.
	unnamed artifact[*model.Model] = "unnamed/"
)

// judge gives each topic its ID, the order of its words, its measures and its flaw.
func (r *run) judge(t *task) error {
	list, errList := r.wordList(t)
	all, errDrafts := r.allDrafts(t)
	m, errMeasures := r.allMeasures(t)
	old, oldLexicon, errPrevious := t.Previous(t.ctx)
	if err := errors.Join(errList, errDrafts, errMeasures, errPrevious); err != nil {
		return err
	}
	measured.spend(t)

	result := &model.Model{Settings: r.Settings, Topics: make([]model.Topic, len(all))}
	result.Settings.Method = r.method
	cases, dcms := make([]quality.Case, len(all)), make([]model.DCM, len(all))
	for i := range all {
		result.Topics[i], cases[i] = r.assess(&all[i], m, list)
		dcms[i] = all[i].dcm()
	}
	lexicon := r.newLexicon(list, dcms)
	ids, successions := lineage.Match(old, oldLexicon, lexicon, r.NextTopic)
	result.Successions = successions
	for i, flaw := range quality.Judge(cases, r.extent()) {
		result.Topics[i].ID, result.Topics[i].Flaw = ids[i], flaw
	}
	return errors.Join(unnamed.save(t, result), finished.save(t, arrange(lexicon, all, ids)))
}

// assess orders a topic's words and measures it.
func (r *run) assess(d *draft, m measures, list *wordList) (model.Topic, quality.Case) {
	words := d.candidateWords()
	association := cmp.Or(m.Topics[d.Topic], new(quality.Cooccurrence)).Associate(words, m.Frequencies, m.Pages)
	order := quality.Order(d.Telling, association)
	leading := order[:min(len(order), quality.LeadingWords)]

	c := quality.Case{Quality: d.Quality, Agreement: d.Gist.Agreement, Nameability: d.Nameability, Language: r.Books[d.Books.Top(1)[0].Index].Language}
	c.Coherence = float32(association.Mean(leading))
	for _, position := range leading {
		word := words[position]
		c.Words = append(c.Words, quality.Word{Folded: list.Vocabulary.Words[word], Usage: list.Usages[word], Coverage: float64(d.Gist.Words.At(word))})
		c.Exclusivity += min(1, d.Counts.At(word)/float32(list.Usages[word].Count)) / float32(len(leading))
	}
	return model.Topic{Words: d.shownWords(order, &list.Vocabulary), Quality: c.Quality}, c
}

// shownWords lists the candidate words in the given order. Those that are not
// presentable only make up the number.
func (d *draft) shownWords(order []int, v *model.Vocabulary) []model.WordWeight {
	var shown, spare []model.WordWeight
	for _, position := range order {
		word := d.Telling[position].Index
		entry := model.WordWeight{Word: d.Form(word, v), Weight: d.Mean.At(word)}
		if quality.Presentable(v.Words[word]) {
			shown = append(shown, entry)
		} else {
			spare = append(spare, entry)
		}
	}
	return append(shown, spare...)[:min(len(order), quality.ShownWords)]
}

// arrange puts a lexicon's topics in order of ID, and gives each its company.
func arrange(lexicon *model.Lexicon, all []draft, ids []model.TopicID) *outcome {
	o := &outcome{Lexicon: lexicon, Places: make(map[int32]int32)}
	lexicon.Topics = slices.Sorted(slices.Values(ids))
	books := make([]model.Vector, len(all))
	for i, d := range all {
		place, _ := slices.BinarySearch(lexicon.Topics, ids[i])
		o.Places[d.Topic], lexicon.DCMs[place], books[place] = int32(place), d.dcm(), d.Shares
	}
	dcmlda.FindCompany(lexicon.DCMs, books)
	return o
}

func (r *run) outcome(t *task) (*outcome, error) {
	return r.finished.get(string(finished), func() (*outcome, error) { return finished.load(t) })
}

// renumber restates labels in the finished lexicon's order of topics.
func (o *outcome) renumber(labels *model.Labels) {
	for slot, topic := range labels.Topics {
		if place, ok := o.Places[topic]; ok {
			labels.Topics[slot] = place
		} else if topic >= 0 {
			labels.Topics[slot] = model.OwnTopic
		}
	}
}
