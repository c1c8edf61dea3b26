package jobs

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/store"
)

// shardArgs is the job of doing one shard of a run.
type shardArgs struct{ store.Shard }

func (shardArgs) Kind() string { return "shard" }

func (shardArgs) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: store.TrainingQueue} }

// workShard does a shard, and then in one transaction stores its result, completes
// its job and enqueues whatever was waiting for it. So a run is never without a
// job, and a shard that is done twice counts once.
func (j *Jobs) workShard(ctx context.Context, job *river.Job[shardArgs]) error {
	began, shard := time.Now(), job.Args.Shard
	if pending, err := j.store.ShardPending(ctx, shard); err != nil || !pending {
		return err
	}
	p, err := j.planOf(ctx, shard.Run)
	if err != nil {
		return err
	}
	stage := p.stages[shard.Stage]
	result, err := stage.Run(ctx, p, shard.Index)
	if err == nil {
		err = j.store.Transact(ctx, func(tx *store.Store) error {
			if err := tx.TieToJob(ctx, job.ID); err != nil {
				return err
			}
			if claimed, err := tx.ClaimShard(ctx, shard); err != nil || !claimed {
				return err
			}
			if err := storeResult(ctx, tx, shard.Run, result); err != nil {
				return err
			}
			if err := j.fanIn(ctx, tx, p.run, shard, report(result, time.Since(began))); err != nil {
				return err
			}
			_, err := river.JobCompleteTx[*riverpgxv5.Driver](ctx, tx.Tx(), job)
			return err
		})
	}
	if store.DiskFull(err) { // River would have no room to count the attempts.
		return j.fail(ctx, shard.Run, "the database's disk is full: "+err.Error())
	}
	if err != nil {
		return fmt.Errorf("%s, part %d of %d: %w", stage.Title, shard.Index+1, stage.Shards, err)
	}
	return nil
}

func storeResult(ctx context.Context, tx *store.Store, run model.ModelID, result *training.Result) error {
	if len(result.Artifacts) > 0 {
		artifacts := make(map[string][]byte, len(result.Artifacts))
		for _, a := range result.Artifacts {
			artifacts[a.Name] = a.Data
		}
		if err := tx.PutArtifacts(ctx, run, artifacts); err != nil {
			return err
		}
	}
	if len(result.Analyses) > 0 {
		if err := tx.PutAnalyses(ctx, run, result.Analyses); err != nil {
			return err
		}
	}
	if result.Model == nil {
		return nil
	}
	m := *result.Model
	m.ID, m.Trained = run, time.Now()
	return tx.PutModel(ctx, &m, result.Lexicon)
}

func report(result *training.Result, busy time.Duration) store.ShardReport {
	r := store.ShardReport{Busy: busy, Failed: result.Failed, Spent: result.Spent}
	if !math.IsNaN(result.Fit) && !math.IsInf(result.Fit, 0) {
		r.Fit = result.Fit
	}
	return r
}

// fanIn counts a shard as done. That makes room for another under the run's worker
// limit, or opens the next stage, or finishes the run.
func (j *Jobs) fanIn(ctx context.Context, tx *store.Store, run *model.Run, shard store.Shard, report store.ShardReport) error {
	done, err := tx.CountShard(ctx, shard, report)
	if err != nil {
		return err
	}
	shards := run.Stages[shard.Stage].Shards
	switch next := width(run, shard.Stage) + done - 1; {
	case next < shards:
		return j.enqueueShards(ctx, tx, run.ID, shard.Stage, next, next+1)
	case done < shards:
		return nil
	case shard.Stage+1 < len(run.Stages):
		return j.openStage(ctx, tx, run, shard.Stage+1)
	}
	return finish(ctx, tx, run)
}

// width is how many of a stage's shards may be in hand at once.
func width(run *model.Run, stage int) int {
	if run.WorkerLimit == 0 {
		return run.Stages[stage].Shards
	}
	return min(run.Stages[stage].Shards, run.WorkerLimit)
}

func (j *Jobs) openStage(ctx context.Context, tx *store.Store, run *model.Run, stage int) error {
	return j.enqueueShards(ctx, tx, run.ID, stage, 0, width(run, stage))
}

func (j *Jobs) enqueueShards(ctx context.Context, tx *store.Store, run model.ModelID, stage, first, end int) error {
	var jobs []river.InsertManyParams
	for index := first; index < end; index++ {
		jobs = append(jobs, river.InsertManyParams{Args: shardArgs{store.Shard{Run: run, Stage: stage, Index: index}}})
	}
	if _, err := j.queue.InsertManyTx(ctx, tx.Tx(), jobs); err != nil {
		return fmt.Errorf("enqueue shards: %w", err)
	}
	return nil
}

func finish(ctx context.Context, tx *store.Store, run *model.Run) error {
	m, err := tx.FinishRun(ctx, run.ID)
	if err != nil {
		return err
	}
	placements, err := tx.Placements(ctx, run.ID)
	if err != nil {
		return err
	}
	if err := tx.DescribeRun(ctx, m, modelChecksum(m, placements)); err != nil || !run.Publish {
		return err
	}
	return tx.Publish(ctx, run.ID)
}
