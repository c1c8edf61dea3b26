package index

import (
	"context"
	"runtime"
	"strconv"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

const (
	// batchWords is the text that one segment is made from. It bounds a worker's
	// memory, and larger batches need less merging.
	batchWords = 2_000_000
	// roundBooks is how many changes are applied before progress is recorded.
	roundBooks = 1000
)

// workers is how many goroutines share one update or lookup.
func workers() int {
	const most = 4
	return min(runtime.GOMAXPROCS(0), most)
}

// update applies the change log as far as it went when the call began. Applying a
// change twice does no harm, so an interrupted round is simply done again.
func (s *segments) update(ctx context.Context, st *store.Store) error {
	var applied int64
	if err := s.read(func(r *scorch.IndexSnapshot) error { applied = appliedRevision(r); return nil }); err != nil {
		return err
	}
	target, err := st.Revision(ctx)
	for err == nil && applied < target.Catalogue {
		var changes []store.Change
		if changes, err = st.Changes(ctx, applied, roundBooks); err != nil || len(changes) == 0 {
			break
		}
		if err = s.applyRound(ctx, st, changes); err == nil {
			applied = changes[len(changes)-1].Revision
			err = s.note(revisionKey, strconv.AppendInt(nil, applied, 10))
		}
	}
	return err
}

func (s *segments) applyRound(ctx context.Context, st *store.Store, changes []store.Change) error {
	batches := make(chan []store.Change, len(changes))
	first, words := 0, 0
	for i, c := range changes {
		if words += c.Book.Words; words >= batchWords || i == len(changes)-1 {
			batches <- changes[first : i+1]
			first, words = i+1, 0
		}
	}
	close(batches)
	group, ctx := errgroup.WithContext(ctx)
	for range workers() {
		group.Go(func() error {
			a := make(analyser)
			for changes := range batches {
				batch, err := a.batch(ctx, st, changes)
				if err != nil {
					return err
				}
				if err := s.write(batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// batch reads and analyses some changed books.
func (a analyser) batch(ctx context.Context, st *store.Store, changes []store.Change) (*bleve.Batch, error) {
	batch := bleve.NewBatch()
	var books []*model.Book
	var ids []model.BookID
	var digests []string
	for _, c := range changes {
		if c.Withdrawn {
			batch.Delete(documentID(c.Book.ID))
			continue
		}
		books, ids, digests = append(books, &c.Book), append(ids, c.Book.ID), append(digests, c.Book.Digest)
	}
	records, err := st.Records(ctx, ids)
	if err != nil {
		return nil, err
	}
	texts, err := st.Tokens(ctx, digests)
	if err != nil {
		return nil, err
	}
	for i, book := range books {
		batch.Update(a.document(book, &records[i], texts[i]))
	}
	return batch, ctx.Err()
}
