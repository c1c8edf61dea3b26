package importing

import (
	"context"
	"errors"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/ingest"
	"github.com/polyshelf/polyshelf/model"
)

// A batch is one transaction. It ends at whichever limit comes first.
const (
	batchItems = 1000
	batchBytes = 8 << 20
	batchTime  = 2 * time.Second
)

// read sends items on, one behind, so as to know which are alone in their files.
func read(ctx context.Context, items Items, out chan<- *arrival) error {
	var held *arrival
	for item, err := range items {
		next := &arrival{item: item, alone: true}
		if skip, ok := errors.AsType[*ingest.FileError](err); ok {
			next.item, next.refusal = model.Item{Source: skip.Source}, skip.Err
		} else if err != nil {
			return errors.Join(err, release(ctx, out, held))
		}
		if held != nil && held.item.Source == next.item.Source {
			held.alone, next.alone = false, false
		}
		if err := release(ctx, out, held); err != nil {
			return err
		}
		held = next
	}
	if err := release(ctx, out, held); err != nil {
		return err
	}
	return ctx.Err()
}

func release(ctx context.Context, out chan<- *arrival, held *arrival) error {
	if held == nil {
		return nil
	}
	return send(ctx, out, held)
}

// gather cuts arrivals into batches, and prepares each while the last is stored.
func gather(ctx context.Context, in <-chan *arrival, out chan<- []*arrival) error {
	for first := range in {
		batch := fill(first, in)
		err := inParallel(batch, (*arrival).prepare)
		if err == nil {
			err = send(ctx, out, batch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func fill(first *arrival, in <-chan *arrival) []*arrival {
	batch, size := []*arrival{first}, first.size()
	deadline := time.After(batchTime)
	for len(batch) < batchItems && size < batchBytes {
		select {
		case a, open := <-in:
			if !open {
				return batch
			}
			batch, size = append(batch, a), size+a.size()
		case <-deadline:
			return batch
		}
	}
	return batch
}

func send[T any](ctx context.Context, out chan<- T, value T) error {
	select {
	case out <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func inParallel(arrivals []*arrival, do func(*arrival) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, a := range arrivals {
		group.Go(func() error { return do(a) })
	}
	return group.Wait()
}
