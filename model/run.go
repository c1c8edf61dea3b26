package model

import (
	"slices"
	"time"
)

// RunOptions are what is chosen when a run starts. Only the settings affect the model.
type RunOptions struct {
	Settings Settings
	// Publish makes the model live as soon as it is finished.
	Publish bool
	// WorkerLimit caps the shards in hand at once, on all machines. Zero is no cap.
	WorkerLimit int
}

// MaxWorkerLimit is the highest limit that a run may be given.
const MaxWorkerLimit = 10_000

// Validate refuses options that no run can have.
func (o RunOptions) Validate() error {
	switch s := o.Settings; {
	case s.Method != MethodAuto && s.Method != MethodDCMLDA && s.Method != MethodUTD:
		return Errorf(ErrInvalid, "the method must be %s or %s, not %q", MethodDCMLDA, MethodUTD, s.Method)
	case s.Detail != DetailNormal && s.Detail != DetailBroad && s.Detail != DetailFine:
		return Errorf(ErrInvalid, "the detail must be broad, normal or fine, not %q", s.Detail)
	case o.WorkerLimit < 0 || o.WorkerLimit > MaxWorkerLimit:
		return Errorf(ErrInvalid, "the worker limit must be from 1 to %d", MaxWorkerLimit)
	}
	return nil
}

// RunState says whether a run goes on, or how it ended.
type RunState string

// The states of a run. An interrupted run is still running: it waits for a worker.
const (
	RunRunning   RunState = "running"
	RunFinished  RunState = "finished"
	RunFailed    RunState = "failed"
	RunCancelled RunState = "cancelled"
)

// Run is the record of one training. It outlasts its model.
type Run struct {
	ID ModelID
	RunOptions
	State RunState
	// Cause is why it failed.
	Cause string
	// Corpus is a hash of all that it learns from, and Books counts those books.
	Corpus string
	Books  int
	// Previous is the model that was live when it started, or 0.
	Previous       ModelID
	Started, Ended time.Time // Ended is zero while it runs.
	Stages         []RunStage

	// Topics counts its model's topics. Checksum is equal for models that say the
	// same of the same books, whatever IDs the topics were given.
	Topics   int
	Checksum string
	// Kept reports whether its finished model is still stored, and Live whether
	// readers see it.
	Kept, Live bool
}

// RunStage is the progress of one stage of a run.
type RunStage struct {
	Name, Title  string
	Shards, Done int
	// Cost is the estimated work in seconds of one core, and Busy the time that
	// its finished shards took together.
	Cost float64
	Busy time.Duration
	// Started and Ended are zero until they happen.
	Started, Ended time.Time
	// Fit is the log-likelihood per token that the run had reached, or zero.
	Fit float64
	// Failed lists the books that it had to leave out.
	Failed []BookID
}

// Current returns the position of the first unfinished stage, or of the last stage.
func (r *Run) Current() int {
	for i, s := range r.Stages {
		if s.Done < s.Shards {
			return i
		}
	}
	return len(r.Stages) - 1
}

// Failed lists the books that any stage had to leave out.
func (r *Run) Failed() []BookID {
	var failed []BookID
	for _, s := range r.Stages {
		failed = append(failed, s.Failed...)
	}
	slices.Sort(failed)
	return slices.Compact(failed)
}

// Work returns the estimated cost of the finished shards and of all shards, and
// the time that the finished ones took together.
func (r *Run) Work() (done, total float64, busy time.Duration) {
	for _, s := range r.Stages {
		done += s.Cost * float64(s.Done) / float64(s.Shards)
		total += s.Cost
		busy += s.Busy
	}
	return done, total, busy
}

// Fraction is the part of the run's work that is done, from 0 to 1.
func (r *Run) Fraction() float64 {
	done, total, _ := r.Work()
	if total == 0 {
		return 0
	}
	return done / total
}

// Left estimates the time to the run's end from its pace so far. It reports
// false while too little is done to tell.
func (r *Run) Left(now time.Time) (time.Duration, bool) {
	const enough = 0.02
	fraction := r.Fraction()
	if fraction < enough {
		return 0, false
	}
	// With any worker at it, a run takes no longer than its shards do together.
	// More than that is time in which it stood interrupted.
	_, _, busy := r.Work()
	spent := min(r.Elapsed(now), busy)
	return time.Duration(float64(spent) * (1 - fraction) / fraction), true
}

// Elapsed is how long the run took, or has taken so far.
func (r *Run) Elapsed(now time.Time) time.Duration {
	if !r.Ended.IsZero() {
		now = r.Ended
	}
	return max(0, now.Sub(r.Started))
}

// Estimate is what a run is expected to need.
type Estimate struct {
	Books, Workers int
	Time           time.Duration
	// Memory is the peak of one process, in bytes.
	Memory int64
}

// Coverage counts the books that have a text, and those that the live model was
// trained on.
type Coverage struct{ Books, Trained int }

// Stale reports whether over a fifth of the books are newer than the live model.
// With no model, all are.
func (c Coverage) Stale() bool { return 5*(c.Books-c.Trained) > c.Books }
