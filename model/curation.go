package model

// Curation is the present effect of all that librarians have edited. It hangs
// on permanent identities, so it outlasts retraining.
type Curation struct {
	Topics map[TopicID]TopicEdits
	// BlockedWords are folded words that no topic's name or word list shows.
	BlockedWords []string
	// StopWords are folded words that later runs leave out.
	StopWords []string
	// Editions holds the verdicts on pairs of books: true if they are one work.
	Editions map[BookPair]bool
}

// TopicEdits is what librarians have changed in one topic.
type TopicEdits struct {
	Name        string
	FormerNames []string
	ScopeNote   string
	Visibility  Visibility
	MergedInto  TopicID
	// Headings are the subject headings linked to it, as [Heading.String] gives them.
	Headings []string
}

// Visibility overrides training's judgment of whether readers see a topic.
type Visibility string

// The visibilities. The zero value leaves it to the topic's [Flaw].
const (
	VisibilityAuto   Visibility = ""
	VisibilityShown  Visibility = "shown"
	VisibilityHidden Visibility = "hidden"
)

// BookPair is an unordered pair of books. Make one with [PairOf].
type BookPair struct{ Low, High BookID }

// PairOf returns the same pair for either order.
func PairOf(a, b BookID) BookPair { return BookPair{min(a, b), max(a, b)} }
