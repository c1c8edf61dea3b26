// Package remote makes polite requests of outside services.
package remote

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/polyshelf/polyshelf/model"
)

const (
	retries = 5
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

// Copy writes the body at an address to w, and fails if it exceeds limit bytes.
func (c *Client) Copy(ctx context.Context, w io.Writer, address string, limit int64) error {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Header.Set("User-Agent", c.userAgent)
	reply, err := c.retrying.Do(request)
	if reply != nil {
		defer reply.Body.Close()
	}
	if err != nil {
		return err
	}
	if reply.StatusCode != http.StatusOK {
		return StatusError(reply.StatusCode)
	}
	n, err := io.Copy(w, io.LimitReader(reply.Body, limit+1))
	if n > limit {
		return model.Errorf(model.ErrTooLarge, "the reply is larger than the limit of %d MB", limit>>20)
	}
	return err
}
