package model

import "time"

// ModelID identifies a model, and the run that trained it.
type ModelID int64 //nolint:revive // Beside BookID and TopicID, a bare ID would not say whose.

// Method is a way of learning topics.
type Method string

// The methods. The zero value picks the one that suits the collection.
const (
	MethodAuto   Method = ""
	MethodDCMLDA Method = "dcm-lda"
	MethodUTD    Method = "utd"
)

// Detail says how finely a run divides the collection into topics.
type Detail string

// The levels of detail. The zero value suits most libraries.
const (
	DetailNormal Detail = ""
	DetailBroad  Detail = "broad"
	DetailFine   Detail = "fine"
)

// Settings are the choices that, with the collection, decide a model.
type Settings struct {
	Method Method
	Detail Detail
	Seed   uint64
}

// Model is the library-wide result of one training. It never changes.
type Model struct {
	ID       ModelID
	Settings Settings // With the method that was used, never [MethodAuto].
	Trained  time.Time
	Topics   []Topic // In ascending order of ID.
	Groups   []Group
	// Successions say what became of each topic of the model that was published
	// when this one was trained.
	Successions []Succession
}

// Succession links a topic of an earlier model to the topics that carry on its
// subject, best first. A kept topic is its own first successor, and a retired
// one has none.
type Succession struct {
	Topic      TopicID
	Name       string
	Successors []TopicID
}
