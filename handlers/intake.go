package handlers

import (
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/polyshelf/polyshelf/model"
)

// maxIntake is how many bytes of readers' texts a process holds at once.
const maxIntake = 256 << 20

var errIntakeFull = model.Errorf(errTooMany, "Many texts are waiting to be analysed. Try again in a minute.")

// limitIntake bounds the bytes that the requests in progress have read between them, for
// handlers that keep a whole body in memory. It counts bytes as they arrive, so a slow
// sender takes no room that it does not use.
func limitIntake(bytes int64) func(http.Handler) http.Handler {
	room := semaphore.NewWeighted(bytes)
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body := &intake{ReadCloser: r.Body, room: room}
			defer func() { room.Release(body.taken) }()
			r.Body = body
			next.ServeHTTP(w, r)
		})
	}
}

// intake is a body that takes room for what is read from it.
type intake struct {
	io.ReadCloser
	room  *semaphore.Weighted
	taken int64
}

func (i *intake) Read(p []byte) (int, error) {
	n, err := i.ReadCloser.Read(p)
	if !i.room.TryAcquire(int64(n)) {
		return 0, errIntakeFull
	}
	i.taken += int64(n)
	return n, err
}
