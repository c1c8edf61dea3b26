package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"
)

const (
	requestTimeout = 2 * time.Minute
	startTimeout   = 2 * time.Minute
	startRetry     = 5 * time.Millisecond
)

// server is a `polyshelf serve` that the benchmark started on loopback. No request
// goes anywhere else.
type server struct {
	address string
	client  *http.Client
}

// serve runs the site for as long as use does. It returns the time from the
// process's start to its first page, and what the process took in all.
func (p product) serve(ctx context.Context, use func(*server) error) (ready time.Duration, used usage, err error) {
	address, err := freeAddress(ctx)
	if err != nil {
		return 0, used, err
	}
	s := newServer(address)
	site := p.command(ctx, "serve", "--listen", address)
	if err := site.start(); err != nil {
		return 0, used, err
	}
	if err = s.await(ctx); err == nil {
		ready = time.Since(site.began)
		err = use(s)
	}
	s.client.CloseIdleConnections()
	used, stopErr := site.stop()
	return ready, used, errors.Join(err, stopErr)
}

func freeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func newServer(address string) *server {
	cookies, _ := cookiejar.New(nil) // It never fails.
	return &server{address, &http.Client{
		Transport:     &http.Transport{MaxIdleConnsPerHost: loadClients},
		Jar:           cookies,
		Timeout:       requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// await asks for the home page until the process is listening.
func (s *server) await(ctx context.Context) error {
	for deadline := time.Now().Add(startTimeout); ; time.Sleep(startRetry) {
		_, err := s.ask(ctx, "/", nil, http.StatusOK)
		if _, unreached := errors.AsType[*net.OpError](err); !unreached || time.Now().After(deadline) {
			return err
		}
	}
}

// ask gets a path, or posts a form to it, and returns the time to the last byte. Like
// a browser, it accepts gzip.
func (s *server) ask(ctx context.Context, path string, form url.Values, wantStatus int) (time.Duration, error) {
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+s.address+path, strings.NewReader(form.Encode()))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	began := time.Now()
	response, err := s.client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if response.StatusCode != wantStatus {
		return 0, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return time.Since(began), err
}
