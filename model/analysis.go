package model

import "slices"

// Analysis is all that one model says of one book. Its four parts are stored
// apart, because each use needs only one or two of them.
type Analysis struct {
	Placement   Placement
	Reading     Reading
	Assignments Assignments
	Profile     Profile
}

// Supersede joins two lists of what is known of books. An element of the later one replaces
// its book's in the earlier.
func Supersede[T any](earlier, later []T, book func(T) BookID) []T {
	replaced := make(map[BookID]bool, len(later))
	for _, element := range later {
		replaced[book(element)] = true
	}
	return append(slices.DeleteFunc(slices.Clone(earlier), func(element T) bool { return replaced[book(element)] }), later...)
}

// Placement says where a book stands among the others. Every book's is held in
// memory.
type Placement struct {
	Book BookID
	// Digest identifies the text that was analysed.
	Digest string
	// Late marks a book that was shelved after the model was trained.
	Late bool
	// Topics are in descending order of share. General Language is not among them.
	Topics []BookTopic
	// Neighbours are the most similar books, best first.
	Neighbours []Neighbour
	// Overlaps are the books with which it shares text.
	Overlaps []Overlap
}

// BookTopic is a topic's part in one book.
type BookTopic struct {
	Topic TopicID
	// Share is of the book's words outside General Language.
	Share  float32
	Tokens int32
	// Pages counts the pages of its passages, and Best is the strongest of them.
	Pages int32
	Best  Passage
	// Clarity is how well the peak of that passage shows the topic: the summed
	// probability of the topic's words that are on the page.
	Clarity float32
	// Novelty is how far the book's words for the topic depart from those of
	// other books, from 0 to 1, or [NoNovelty].
	Novelty float32
}

// NoNovelty stands for the novelty of a book that says too little to judge.
const NoNovelty = -1

// Passage is a run of pages that carries a topic. Pages count from 1.
type Passage struct {
	First, Last int32
	// Peak is the page that shows the topic best.
	Peak int32
	// Strength is the topic's share of the passage's words, and Tokens their number.
	Strength float32
	Tokens   int32
}

// Neighbour is a similar book.
type Neighbour struct {
	Book       BookID
	Similarity float32 // From 0 to 1.
}

// Overlap is text that a book shares with another.
type Overlap struct {
	Book BookID
	// Share is the part of this book that the other holds, and OtherShare the
	// part of the other that this one holds.
	Share, OtherShare float32
	// OtherFirst and OtherLast bound the shared text in the other book's pages,
	// from 1, or are zero if that is not known.
	OtherFirst, OtherLast int32
}

// SameWork reports whether each book is most of the other: a rescan or another
// edition, not a part of a collection.
func (o Overlap) SameWork() bool { return min(o.Share, o.OtherShare) >= 0.5 }

// Reading is a book's topics in detail.
type Reading struct {
	// Versions run parallel to [Placement.Topics].
	Versions []Version
	// Pages holds each page's main topics, strongest first.
	Pages [][]PageTopic
}

// Version is one book's own version of a shared topic.
type Version struct {
	Topic TopicID
	// Words are those that the book uses most for the topic.
	Words []string
	// Distinctive are those that it uses far more than other books do.
	Distinctive []string
	// Passages are in page order.
	Passages []Passage
}

// PageTopic is a topic's part in one page.
type PageTopic struct {
	Topic TopicID
	// Share is of the page's words outside General Language, Tokens their number.
	Share  float32
	Tokens uint16
}

// Assignments keeps the topic of every word of a book.
type Assignments struct {
	// Topics lists the topics that Slots refer to.
	Topics []TopicID
	// Slots has one slice for each page, and in it one element for each word that
	// text.Words finds in the page's body: 0 for no topic, or else 1 plus a
	// position in Topics.
	Slots [][]byte
}

// At returns the topic of a word, or 0 if it has none. Page and word count from 0.
func (a *Assignments) At(page, word int) TopicID {
	if page >= len(a.Slots) || word >= len(a.Slots[page]) || a.Slots[page][word] == 0 {
		return 0
	}
	return a.Topics[a.Slots[page][word]-1]
}

// Profile is what a book is compared with other books by.
type Profile struct {
	Book BookID
	// Words and Title are unit vectors of TF-IDF weights, indexed by the model's
	// [Vocabulary].
	Words, Title Vector
	// Topics is a unit vector indexed as [Lexicon.Topics] is.
	Topics Vector
	// Fingerprints sample its word sequences, in ascending order of hash.
	Fingerprints []Fingerprint
}

// Fingerprint is the hash of a few consecutive words, and the page they are on.
type Fingerprint struct {
	Hash uint32
	Page int32
}
