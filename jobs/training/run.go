package training

import (
	"context"

	"github.com/polyshelf/polyshelf/model"
)

const (
	// Books are dealt into about this many batches, of a size within these bounds.
	batches                         = 32
	leastBatchWords, mostBatchWords = 150_000, 2_000_000
	// Topics are dealt into one part for every few batches. Every batch writes to every
	// part, so past the first few parts each further one takes many more.
	batchesPerPart, firstParts, batchesPerFurtherPart = 8, 8, 64
)

// run is what the stages of one plan have in common.
type run struct {
	*Input
	method model.Method
	// batches holds the position of each batch's first book, and then the end.
	batches []int
	// parts is the number of shards in the stages that go by topic.
	parts int
	// creators numbers the creator of each book.
	creators     []int32
	creatorCount int
	words        int

	vocabulary memo[*wordList]
	finished   memo[*outcome]
	// shared holds what every shard of the present stage needs.
	shared memo[any]
}

func newRun(in *Input) *run {
	r := &run{Input: in, batches: []int{0}}
	r.creators, r.creatorCount = numberCreators(in.Books)
	for _, book := range in.Books {
		r.words += book.Words
	}

	size, filled := min(max(r.words/batches, leastBatchWords), mostBatchWords), 0
	for i, book := range in.Books {
		if filled >= size {
			r.batches, filled = append(r.batches, i), 0
		}
		filled += book.Words
	}
	r.batches = append(r.batches, len(in.Books))
	r.parts = min((r.batchCount()+batchesPerPart-1)/batchesPerPart, firstParts+r.batchCount()/batchesPerFurtherPart)
	return r
}

// numberCreators returns a number for each book's creator, and how many there are. If
// one creator has much of the library, its books count as independent of each other:
// what they share is then the library's subject, not an author's habit.
func numberCreators(books []model.Book) (creators []int32, count int) {
	const prolificShare, prolificBooks = 0.2, 10
	written := make(map[string]float64)
	for _, book := range books {
		written[book.Creator()]++
	}
	numbers := make(map[string]int32)
	for _, book := range books {
		number, seen := numbers[book.Creator()]
		if !seen || written[book.Creator()] > max(prolificBooks, prolificShare*float64(len(books))) {
			number, numbers[book.Creator()] = int32(count), int32(count)
			count++
		}
		creators = append(creators, number)
	}
	return creators, count
}

func (r *run) extent() model.Extent {
	return model.Extent{Books: len(r.Books), Creators: r.creatorCount}
}

func (r *run) batchCount() int { return len(r.batches) - 1 }

// batch returns the books of a batch, and the position of the first among all.
func (r *run) batch(number int) (books []model.Book, first int) {
	return r.Books[r.batches[number]:r.batches[number+1]], r.batches[number]
}

// task is one shard at work.
type task struct {
	ctx context.Context
	Workspace
	stage  string
	shard  int
	shared *memo[any]
	result Result
}

// stage makes a stage whose cost is given in seconds for each million words.
func (r *run) stage(name, title string, shards int, cost float64, work func(*task) error) Stage {
	return Stage{
		Name: name, Title: title, Shards: shards, Cost: cost * float64(r.words) / 1e6,
		Run: func(ctx context.Context, w Workspace, shard int) (*Result, error) {
			t := &task{ctx: ctx, Workspace: w, stage: name, shard: shard, shared: &r.shared}
			if err := work(t); err != nil {
				return nil, err
			}
			return &t.result, nil
		},
	}
}
