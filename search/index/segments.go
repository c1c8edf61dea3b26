package index

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2/index/scorch"
	bleve "github.com/blevesearch/bleve_index_api"
)

// format changes whenever books are analysed or stored differently, so that older
// indexes are rebuilt.
const format = "2"

// The keys of what the index records about itself.
var (
	stampKey    = []byte("stamp")    // The format and the library's ID.
	revisionKey = []byte("revision") // How far the change log has been applied.
)

// mergePlan suits documents that are whole books. By default bleve takes all segments
// of under 2,000 documents to be equally small, and so rewrites large ones again and again.
var mergePlan = map[string]int{
	"FloorSegmentSize": 1, "FloorSegmentFileSize": 16 << 20, "MaxSegmentsPerTier": 16, "SegmentsPerMergeTask": 16,
}

// segments is the open bleve index.
type segments struct {
	bleve.Index
	dir   string
	queue *bleve.AnalysisQueue
	// working ends if the index breaks down.
	working context.Context
	// latest is the layout that was last read.
	latest atomic.Pointer[layout]
}

// openSegments opens a library's index. If what it finds is damaged, belongs to
// another library or is ahead of the catalogue's revision, it starts an empty one.
func openSegments(dir, library string, revision int64) (*segments, error) {
	stamp := format + " " + library
	if _, err := os.Stat(rootFile(dir)); err == nil {
		s, err := openScorch(dir)
		if err == nil {
			if err = s.verify(stamp, revision); err == nil {
				return s, nil
			}
			err = errors.Join(err, s.close())
		}
		slog.Warn("rebuilding the search index", "cause", err)
	}
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	s, err := openScorch(dir)
	if err != nil {
		return nil, err
	}
	if err := s.note(stampKey, []byte(stamp)); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func rootFile(dir string) string { return filepath.Join(dir, "root.bolt") }

func openScorch(dir string) (*segments, error) {
	working, report := context.WithCancelCause(context.Background())
	breakdowns.Store(dir, report)
	s := &segments{dir: dir, queue: bleve.NewAnalysisQueue(runtime.GOMAXPROCS(0)), working: working}
	err := guarded(func() (err error) {
		s.Index, err = scorch.NewScorch(scorch.Name, map[string]any{
			"path":                   dir,
			"bolt_timeout":           "5s",
			"asyncErrorCallbackName": breakdownCallback,
			"scorchMergePlanOptions": mergePlan,
		}, s.queue)
		if err != nil {
			return err
		}
		return s.Open()
	})
	if err != nil {
		breakdowns.Delete(dir)
		s.queue.Close()
		return nil, err
	}
	return s, nil
}

// close also removes an index that has broken down, which may never finish closing.
func (s *segments) close() error {
	defer breakdowns.Delete(s.dir)
	closed := make(chan error, 1)
	go func() {
		defer s.queue.Close()
		closed <- guarded(s.Close)
	}()
	select {
	case err := <-closed:
		return err
	case <-s.working.Done():
		return errors.Join(context.Cause(s.working), os.RemoveAll(s.dir))
	}
}

// guarded turns into errors the panics and memory faults that damaged files cause.
func guarded(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the index is damaged: %v", cause)
		}
	}()
	return read()
}

// read calls a function with the index as it stands now.
func (s *segments) read(use func(*scorch.IndexSnapshot) error) error {
	return guarded(func() error {
		r, err := s.Reader()
		if err != nil {
			return err
		}
		defer r.Close()
		return use(r.(*scorch.IndexSnapshot))
	})
}

func (s *segments) verify(stamp string, revision int64) error {
	return s.read(func(r *scorch.IndexSnapshot) error {
		if string(r.Internal()[string(stampKey)]) != stamp || appliedRevision(r) > revision {
			return errors.New("it is incomplete, or was made for another library or version")
		}
		return s.checkChanged(context.Background()) // An interrupted check would pass for damage.
	})
}

func appliedRevision(r *scorch.IndexSnapshot) int64 {
	revision, _ := strconv.ParseInt(string(r.Internal()[string(revisionKey)]), 10, 64) // Zero at first.
	return revision
}
