package library

import (
	"cmp"
	"context"
	"slices"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	// MaxAnalysedBytes bounds a file or a pasted text.
	MaxAnalysedBytes = 20 << 20
	// maxAnalysedWords bounds the text in it.
	maxAnalysedWords = 1_000_000

	// analysesAtOnce leaves the processors to those who browse.
	analysesAtOnce = 2

	analysedTopics   = 8
	matchingBooks    = 12
	matchingPassages = 3
)

// ErrTextTooLarge refuses a text of more than [MaxAnalysedBytes].
var ErrTextTooLarge = model.Errorf(model.ErrTooLarge, "The text is larger than %d MB. Try a part of it.", MaxAnalysedBytes>>20)

// TextAnalysis is what the library makes of a reader's own text.
type TextAnalysis struct {
	Words, Pages int
	// Topics are its largest that readers may see, largest first.
	Topics []TextTopic
	// Books resemble it as a whole, best first.
	Books []collection.Neighbour
	// Sources are the books that hold much of the text itself.
	Sources []collection.Edition
}

// TextTopic is a topic's part in a reader's text.
type TextTopic struct {
	Topic *collection.Topic
	Share float32
	// Words are those that the text uses for it.
	Words []string
	// Passages are the books whose Best passage matches the text on this topic, best first.
	Passages []*collection.Holding
}

// Analyse finds the topics of a file in any format that can be imported, and the books and
// passages that match it. A pasted text has no name. Nothing of it is
// stored, logged or written to disk.
func (l *Library) Analyse(ctx context.Context, s *collection.Snapshot, name string, data []byte) (*TextAnalysis, error) {
	switch {
	case s.Model == nil:
		return nil, model.Errorf(model.ErrConflict, "The library has not learned its topics yet. Try again when it has.")
	case len(data) > MaxAnalysedBytes:
		return nil, ErrTextTooLarge
	}
	if err := l.analysing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer l.analysing.Release(1)
	content, err := ingest.ReadText(ctx, cmp.Or(name, "pasted.txt"), data)
	if err != nil {
		return nil, err
	}
	tokens := text.Tokenise(content)
	book := model.Book{Digest: content.Digest(), Language: content.Language, Pages: len(content.Pages), Words: tokens.Len()}
	if book.Words > maxAnalysedWords {
		return nil, model.Errorf(model.ErrTooLarge, "The text has more than a million words. Try a part of it.")
	}
	shelver, err := l.Jobs.Shelver(ctx, s.Model.ID)
	if err != nil {
		return nil, err
	}
	analysis := shelver.Analyse(book, tokens)
	return describeText(s, s.Visitor(&book, &analysis.Placement), analysis.Reading.Versions), nil
}

func describeText(s *collection.Snapshot, visitor *collection.Book, versions []model.Version) *TextAnalysis {
	a := &TextAnalysis{Words: visitor.Words, Pages: visitor.Pages, Books: s.Related(visitor, matchingBooks), Sources: visitor.Editions}
	for i := range visitor.Holdings {
		own := &visitor.Holdings[i]
		stray := own.Tokens == 1 && i > 0 // One word alone is no evidence of a further topic.
		if own.Topic.Hidden || stray || len(a.Topics) == analysedTopics {
			continue
		}
		topic := TextTopic{Topic: own.Topic, Share: own.Share, Passages: s.WholeShelf(own).Books}
		topic.Passages = topic.Passages[:min(len(topic.Passages), matchingPassages)]
		if at := slices.IndexFunc(versions, func(v model.Version) bool { return own.Topic.Includes(v.Topic) }); at >= 0 {
			topic.Words = slices.DeleteFunc(versions[at].Words, s.Blocked)
		}
		a.Topics = append(a.Topics, topic)
	}
	return a
}
