// Package remote makes polite requests of outside services.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/polyshelf/polyshelf/model"
)

const (
	retries  = 5
	maxReply = 32 << 20
	// attemptTimeout bounds one request, its body included.
	attemptTimeout = 10 * time.Minute
)

// StatusError is a reply other than 200 OK.
type StatusError int

func (e StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(e), http.StatusText(int(e)))
}

// Client names itself, tries again after a passing failure, and waits as long
// as a Retry-After header asks.
type Client struct {
	retrying  *retryablehttp.Client
	userAgent string
}

// NewClient returns a client that is safe for concurrent use.
func NewClient() *Client {
	retrying := retryablehttp.NewClient()
	retrying.Logger = nil
	retrying.RetryMax = retries
	retrying.ErrorHandler = retryablehttp.PassthroughErrorHandler
	retrying.HTTPClient.Timeout = attemptTimeout
	version := "devel"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		version = build.Main.Version
	}
	return &Client{retrying: retrying, userAgent: "Polyshelf/" + version + " (+https://github.com/polyshelf/polyshelf)"}
}

// Read hands the body at an address to use, and fails if it exceeds limit bytes.
// If use fails, as when the body breaks off, it is called again with a fresh one.
func (c *Client) Read(ctx context.Context, address string, limit int64, use func(io.Reader) error) error {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", c.userAgent)
	var tooLarge error // Asking again would not help.
	request.SetResponseHandler(func(reply *http.Response) error {
		if reply.StatusCode != http.StatusOK {
			return nil
		}
		err := use(http.MaxBytesReader(nil, reply.Body, limit))
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			tooLarge = model.Errorf(model.ErrTooLarge, "the reply is larger than the limit of %d MB", limit>>20)
			return nil
		}
		return err
	})
	reply, err := c.retrying.Do(request)
	if reply != nil {
		defer reply.Body.Close()
	}
	if err == nil && reply.StatusCode != http.StatusOK {
		return StatusError(reply.StatusCode)
	}
	return cmp.Or(err, tooLarge)
}

// Get returns a service's whole reply.
func (c *Client) Get(ctx context.Context, address string) (body []byte, err error) {
	err = c.Read(ctx, address, maxReply, func(r io.Reader) (err error) {
		body, err = io.ReadAll(r)
		return err
	})
	return body, err
}
