package jobs

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
	"github.com/polyshelf/polyshelf/store"
)

// plan is a run as one process works on it. It is the run's [training.Workspace].
type plan struct {
	store  *store.Store
	run    *model.Run
	stages []training.Stage
}

func (p *plan) Tokens(ctx context.Context, digests []string) ([]*text.Tokens, error) {
	return p.store.Tokens(ctx, digests)
}

func (p *plan) Artifact(ctx context.Context, name string) ([]byte, error) {
	return p.store.Artifact(ctx, p.run.ID, name)
}

func (p *plan) Previous(ctx context.Context) (*model.Model, *model.Lexicon, error) {
	if p.run.Previous == 0 {
		return nil, nil, nil
	}
	m, err := p.store.Model(ctx, p.run.Previous)
	if err != nil {
		return nil, nil, err
	}
	lexicon, err := p.store.Lexicon(ctx, p.run.Previous)
	return m, lexicon, err
}

// planCache keeps the plan of the run in progress, since its stages share what
// they have decoded.
type planCache struct {
	loading sync.Mutex
	current atomic.Pointer[plan]
}

// planOf returns this process's one plan for a run.
func (j *Jobs) planOf(ctx context.Context, id model.ModelID) (*plan, error) {
	j.plans.loading.Lock()
	defer j.plans.loading.Unlock()
	if p := j.plans.current.Load(); p != nil && p.run.ID == id {
		return p, nil
	}
	run, err := j.store.Run(ctx, id)
	if err != nil {
		return nil, err
	}
	input, err := store.RunInput[*training.Input](ctx, j.store, id)
	if err != nil {
		return nil, err
	}
	p := &plan{store: j.store, run: run, stages: j.config.Plan(input)}
	if !slices.EqualFunc(p.stages, run.Stages, func(ours training.Stage, theirs model.RunStage) bool {
		return ours.Name == theirs.Name && ours.Shards == theirs.Shards
	}) {
		return nil, fmt.Errorf("run %d was started by another release of Polyshelf: give every worker the same one, and train again", id)
	}
	j.plans.current.Store(p)
	return p, nil
}

// dropIfEnded frees the memory of a run that is over.
func (c *planCache) dropIfEnded(ctx context.Context, s *store.Store) error {
	p := c.current.Load()
	if p == nil {
		return nil
	}
	run, err := s.Run(ctx, p.run.ID)
	if err == nil && run.State != model.RunRunning {
		c.current.CompareAndSwap(p, nil)
	}
	return err
}
