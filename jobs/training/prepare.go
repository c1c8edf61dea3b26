package training

import (
	"errors"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/dcmlda"
	"github.com/polyshelf/polyshelf/model/editions"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/model/vocabulary"
)

// wordList is the run's vocabulary, with what is known of each word.
type wordList struct {
	Vocabulary model.Vocabulary
	Usages     []vocabulary.Usage
	General    []float32
}

// kinship says, for each book, which others may share its text.
type kinship struct {
	Suspects [][]int32
	// Repeats marks the books whose text another book brings to the training.
	Repeats []bool
}

// source is a book in the run's vocabulary.
type source struct {
	// Book is its position in [Input.Books].
	Book     int
	Document *model.Document
	// Repeat marks a book that is shelved but not learned from.
	Repeat bool
}

// Families are by batch.
const (
	tallies      artifact[*vocabulary.Tally]     = "tallies/"
	fingerprints artifact[[][]model.Fingerprint] = "fingerprints/"
	sources      artifact[[]source]              = "sources/"
	words        artifact[*wordList]             = "words/"
	kin          artifact[*kinship]              = "kin/"
)

func (r *run) preparation() []Stage {
	return []Stage{
		r.stage("count", "Counting words", r.batchCount(), 0.1, r.count),
		r.stage("vocabulary", "Choosing the vocabulary and finding editions", 2, 0.02, func(t *task) error {
			if t.shard == 0 {
				return r.chooseWords(t)
			}
			return r.findRepeats(t)
		}),
		r.stage("encode", "Preparing the texts", r.batchCount(), 0.085, r.encode),
	}
}

// texts calls use with each book of the task's batch, its position among all and
// its words. A damaged text is reported and read as an empty one.
func (r *run) texts(t *task, use func(book *model.Book, position int, tokens *text.Tokens)) error {
	books, first := r.batch(t.shard)
	digests := make([]string, len(books))
	for i := range books {
		digests[i] = books[i].Digest
	}
	texts, err := t.Tokens(t.ctx, digests)
	if err != nil {
		return err
	}
	for i, tokens := range texts {
		if err := t.ctx.Err(); err != nil {
			return err
		}
		if tokens == nil {
			t.result.Failed, tokens = append(t.result.Failed, books[i].ID), new(text.Tokens)
		}
		use(&books[i], first+i, tokens)
	}
	return nil
}

func (r *run) count(t *task) error {
	tally := new(vocabulary.Tally)
	var prints [][]model.Fingerprint
	err := r.texts(t, func(book *model.Book, _ int, tokens *text.Tokens) {
		tally.Add(tokens, book.Language)
		prints = append(prints, editions.Fingerprints(tokens))
	})
	if err != nil {
		return err
	}
	if r.words >= batches*mostBatchWords/2 {
		tally.DropSingletons()
	}
	return errors.Join(tallies.at(t.shard).save(t, tally), fingerprints.at(t.shard).save(t, prints))
}

func (r *run) chooseWords(t *task) error {
	var total vocabulary.Tally
	if err := tallies.each(t, r.batchCount(), total.Merge); err != nil {
		return err
	}
	tallies.spend(t)
	list := new(wordList)
	list.Vocabulary, list.Usages = total.Vocabulary(r.StopWords)
	list.General = dcmlda.GeneralLanguage(&list.Vocabulary)
	return words.save(t, list)
}

func (r *run) findRepeats(t *task) error {
	prints, err := joined(t, fingerprints, r.batchCount())
	if err != nil {
		return err
	}
	suspects := editions.Candidates(prints)
	return kin.save(t, &kinship{suspects, editions.Repeats(r.Books, prints, suspects, r.Editions)})
}

func (r *run) wordList(t *task) (*wordList, error) {
	return r.vocabulary.get(string(words), func() (*wordList, error) { return words.load(t) })
}

// lexicon returns a lexicon of the run's vocabulary and the given topics.
func (r *run) lexicon(t *task, topics []model.DCM) (*model.Lexicon, error) {
	list, err := r.wordList(t)
	if err != nil {
		return nil, err
	}
	return r.newLexicon(list, topics), nil
}

func (r *run) newLexicon(list *wordList, topics []model.DCM) *model.Lexicon {
	return &model.Lexicon{Method: r.method, Vocabulary: list.Vocabulary, General: list.General, DCMs: topics}
}

func (r *run) encode(t *task) error {
	type needs struct {
		encoder *vocabulary.Encoder
		repeats []bool
	}
	n, err := once(t, func() (needs, error) {
		list, err := r.wordList(t)
		if err != nil {
			return needs{}, err
		}
		k, err := kin.load(t)
		if err != nil {
			return needs{}, err
		}
		return needs{vocabulary.NewEncoder(&list.Vocabulary), k.Repeats}, nil
	})
	if err != nil {
		return err
	}
	var batch []source
	err = r.texts(t, func(book *model.Book, position int, tokens *text.Tokens) {
		d, _ := n.encoder.Encode(tokens, book.Language)
		batch = append(batch, source{position, d, n.repeats[position]})
	})
	if err != nil {
		return err
	}
	return sources.at(t.shard).save(t, batch)
}
