package model

// TopicID is a topic's permanent identity, carried from one model to the next.
// The first is 1.
type TopicID int32

// Topic is a subject that the library's books share, as one model learned it.
type Topic struct {
	ID   TopicID
	Name string
	// Candidates are other names for it, best first.
	Candidates []string
	// Words are its most telling single words, in the order shown.
	Words []WordWeight
	// Flaw is why readers do not see it, if they don't.
	Flaw    Flaw
	Quality Quality
	// Related lists the nearest other topics, nearest first.
	Related []TopicID
}

// WordWeight is a word, capitalised as the library usually has it, with its
// probability in a topic.
type WordWeight struct {
	Word   string
	Weight float32
}

// Quality holds a topic's diagnostics.
type Quality struct {
	// Coherence is the mean NPMI of its first ten words over pages, from -1 to 1.
	Coherence float32
	// Exclusivity is the mean share of its first words' uses that are its own.
	Exclusivity float32
	// Works and Creators count those that give it a real part of their text.
	Works, Creators int
	// TopWorkShare is the share of its text that comes from one work.
	TopWorkShare float32
}

// Flaw is a reason to keep a topic from readers.
type Flaw string

// The flaws that training detects.
const (
	FlawNone          Flaw = ""
	FlawOneWork       Flaw = "one work"
	FlawFunctionWords Flaw = "everyday words"
	FlawDialect       Flaw = "dialect or archaic spelling"
	FlawDebris        Flaw = "scanning debris or abbreviations"
	FlawFrontMatter   Flaw = "front or back matter"
	FlawForeign       Flaw = "another language's common words"
	FlawForenames     Flaw = "a list of people’s names"
	FlawIncoherent    Flaw = "words that do not belong together"
)

// Group gathers related topics for the overview. A topic may be in several.
type Group struct {
	Name   string
	Topics []TopicID // Most central first.
}

// Extent counts what a model is learned from.
type Extent struct{ Books, Creators int }

// ManyCreators is the size of library from which readers see no topic of a single
// creator. In a smaller one, one work may well be a subject's only one.
const ManyCreators = 50
