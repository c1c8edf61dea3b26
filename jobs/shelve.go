package jobs

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/riverqueue/river"
	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/shelving"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
)

// shelvingBatch is how many books reach the shelves together.
const shelvingBatch = 64

// Shelver analyses a text against a finished model. It is safe for concurrent use.
type Shelver interface {
	Analyse(book model.Book, tokens *text.Tokens) model.Analysis
}

// Shelve analyses every book whose present text the published model has not seen,
// and returns their number. A book whose stored text is damaged is passed over.
func (j *Jobs) Shelve(ctx context.Context) (int, error) {
	live, err := j.store.Published(ctx)
	if err != nil || live == 0 {
		return 0, err
	}
	var shelver Shelver
	var newcomers shelving.Newcomers
	for shelved, after := 0, ""; ; {
		books, err := j.store.Unshelved(ctx, live, after, shelvingBatch)
		if err != nil || len(books) == 0 {
			return shelved, err
		}
		if shelver == nil {
			if shelver, err = j.Shelver(ctx, live); err != nil {
				return shelved, err
			}
		}
		analyses, err := j.analyse(ctx, shelver, books)
		if err == nil {
			newcomers.Admit(analyses)
			err = j.storeLate(ctx, live, analyses)
		}
		if err != nil {
			return shelved, fmt.Errorf("shelve new books: %w", err)
		}
		shelved, after = shelved+len(analyses), books[len(books)-1].Key
	}
}

func (j *Jobs) analyse(ctx context.Context, shelver Shelver, books []model.Book) ([]model.Analysis, error) {
	analyses := make([]model.Analysis, len(books))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.config.Workers)
	for i, book := range books {
		group.Go(func() error {
			defer func() {
				if cause := recover(); cause != nil { // One bad book fails alone.
					j.log.ErrorContext(ctx, "a book could not be shelved", "book", book.Key, "cause", cause)
				}
			}()
			tokens, err := j.store.Tokens(ctx, []string{book.Digest})
			if err != nil || tokens[0] == nil {
				return err
			}
			analyses[i] = shelver.Analyse(book, tokens[0])
			p := &analyses[i].Placement
			p.Book, p.Digest, p.Late = book.ID, book.Digest, true
			return nil
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(analyses, func(a model.Analysis) bool { return !a.Placement.Late }), err
}

func (j *Jobs) storeLate(ctx context.Context, id model.ModelID, analyses []model.Analysis) error {
	if len(analyses) == 0 {
		return nil
	}
	return j.store.Transact(ctx, func(tx *store.Store) error {
		if err := tx.PutAnalyses(ctx, id, analyses); err != nil {
			return err
		}
		return tx.Advance(ctx, store.PartModel)
	})
}

// shelfCache keeps one model's shelver, and what is slow to read of its makings.
type shelfCache struct {
	mu      sync.Mutex
	model   model.ModelID
	lexicon *model.Lexicon
	trained []model.Profile

	revision int64 // The model revision at which shelver was made.
	shelver  Shelver
}

// Shelver returns a model's shelver. It knows every book shelved so far.
func (j *Jobs) Shelver(ctx context.Context, id model.ModelID) (Shelver, error) {
	c := &j.shelves
	c.mu.Lock()
	defer c.mu.Unlock()
	revision, err := j.store.Revision(ctx)
	if err != nil {
		return nil, err
	}
	if c.model != id {
		c.model, c.shelver = 0, nil
		if c.lexicon, err = j.store.Lexicon(ctx, id); err != nil {
			return nil, err
		}
		if c.trained, err = j.store.Profiles(ctx, id); err != nil {
			return nil, err
		}
		c.model = id
	}
	if c.shelver == nil || c.revision != revision.Model {
		late, err := j.store.LateProfiles(ctx, id)
		if err != nil {
			return nil, err
		}
		profiles := model.Supersede(c.trained, late, func(p model.Profile) model.BookID { return p.Book })
		c.revision, c.shelver = revision.Model, j.config.NewShelver(c.lexicon, profiles)
	}
	return c.shelver, nil
}

// shelvingArgs is the job of calling [Jobs.Shelve]. There is one at a time.
type shelvingArgs struct{}

func (shelvingArgs) Kind() string { return "shelving" }

func (shelvingArgs) InsertOpts() river.InsertOpts { return OneAtATime() }

func (j *Jobs) workShelving(ctx context.Context, _ *river.Job[shelvingArgs]) error {
	_, err := j.Shelve(ctx)
	return err
}

// requestShelving enqueues a job if any book is unshelved. It reports false if it
// must be called again, because the job already there may have passed that book.
func (j *Jobs) requestShelving(ctx context.Context) (bool, error) {
	live, err := j.store.Published(ctx)
	if err != nil || live == 0 {
		return err == nil, err
	}
	books, err := j.store.Unshelved(ctx, live, "", 1)
	if err != nil || len(books) == 0 {
		return err == nil, err
	}
	inserted, err := j.queue.Insert(ctx, shelvingArgs{}, nil)
	if err != nil {
		return false, fmt.Errorf("enqueue shelving: %w", err)
	}
	return !inserted.UniqueSkippedAsDuplicate, nil
}
