package training

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

// Workspace is what a shard may read.
type Workspace interface {
	// Tokens returns the texts with the given digests, in the same order. An
	// element is nil if that text is damaged, and its book then fails alone.
	Tokens(ctx context.Context, digests []string) ([]*text.Tokens, error)
	// Artifact returns what a shard of an earlier stage stored under a name.
	Artifact(ctx context.Context, name string) ([]byte, error)
	// Previous returns the model that was published when the run started, or nils.
	Previous(ctx context.Context) (*model.Model, *model.Lexicon, error)
}

// Result is what a shard made. It is stored whole or not at all.
type Result struct {
	Artifacts []Artifact
	// Spent holds the prefixes of the artifacts that no later stage reads. They may
	// be deleted once every shard of this stage has finished.
	Spent []string
	// Fit, if not zero, is a point for the convergence chart: the log-likelihood
	// per token that the run has reached.
	Fit float64
	// Failed lists the books that had to be left out.
	Failed []model.BookID

	// Analyses are finished books. Each book comes from exactly one shard.
	Analyses []model.Analysis
	// Model and Lexicon come from one shard of the run. The model's ID and time
	// are left for the caller to fill in.
	Model   *model.Model
	Lexicon *model.Lexicon
}

// Artifact is an intermediate result, already compressed.
type Artifact struct {
	Name string
	Data []byte
}
