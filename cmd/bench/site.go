package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/accounts"
	"github.com/polyshelf/polyshelf/model"
)

const (
	loadClients = 16
	// The load is spread over this many books, or all that there are.
	loadVisits = 10_000
)

type siteCommand struct {
	product
	Only     *regexp.Regexp `default:"." help:"Time only the routes that match." placeholder:"REGEXP"`
	Requests uint16         `default:"300" help:"The most requests for each route."`
	Time     time.Duration  `default:"5s" help:"The most time for each route, and the length of the load."`
}

// Run times each route with one request at a time, and then loads the book pages.
func (c *siteCommand) Run(ctx context.Context, out io.Writer) error {
	_, used, err := c.serve(ctx, func(s *server) error {
		return c.inspect(ctx, func(lib *library.Library) error { return c.browse(ctx, out, s, lib) })
	})
	if err == nil {
		newUsageTable(out).usage("serve, throughout", used)
	}
	return err
}

func (c *siteCommand) browse(ctx context.Context, out io.Writer, s *server, lib *library.Library) error {
	snapshot, err := lib.Snapshot(ctx)
	if err != nil {
		return err
	}
	// The server would otherwise be catching up on these while it is timed.
	if err := lib.Search.Sync(ctx); err != nil {
		return err
	}
	if _, err := lib.Suggestions.Current(ctx, snapshot); err != nil {
		return err
	}
	visits, err := planVisits(snapshot, max(int(c.Requests), loadVisits))
	if err != nil {
		return err
	}
	return withAdmin(ctx, s, lib, func(admin *server) error {
		t := newTable(out, "Route", "Requests", "First ms", "p50 ms", "p95 ms", "Load average")
		for _, route := range routes {
			visitor := s
			if strings.HasPrefix(route, "/staff") || strings.HasPrefix(route, "/admin") {
				visitor = admin
			}
			if c.Only.MatchString(route) {
				if err := c.timeRoute(ctx, t, visitor, route, visits[:max(1, c.Requests)]); err != nil {
					return err
				}
			}
		}
		if !c.Only.MatchString(bookRoute) {
			return nil
		}
		return c.load(ctx, out, s, visits)
	})
}

// withAdmin signs a second client in to an account that lasts as long as use runs.
func withAdmin(ctx context.Context, s *server, lib *library.Library, use func(*server) error) error {
	registry, name, password := accounts.New(lib.Store), "bench-"+strings.ToLower(rand.Text()), rand.Text()
	if err := registry.Add(ctx, name, model.RoleAdmin, password); err != nil {
		return err
	}
	admin := newServer(s.address)
	_, err := admin.ask(ctx, "/login", url.Values{"name": {name}, "password": {password}}, http.StatusSeeOther)
	if err == nil {
		err = use(admin)
	}
	// The registry would refuse if this were the library's only administrator.
	return errors.Join(err, lib.Store.DeleteAccount(context.WithoutCancel(ctx), name))
}

func (c *siteCommand) timeRoute(ctx context.Context, t table, s *server, route string, visits []visit) error {
	var times []time.Duration
	deadline := time.Now().Add(c.Time)
	for _, v := range visits {
		took, err := s.ask(ctx, v.Replace(route), nil, http.StatusOK)
		if err != nil {
			return err
		}
		if times = append(times, took); time.Now().After(deadline) {
			break
		}
	}
	first := times[0]
	slices.Sort(times)
	t.row("`"+route+"`", strconv.Itoa(len(times)), milliseconds(first),
		milliseconds(percentile(times, 50)), milliseconds(percentile(times, 95)), loadAverage())
	return nil
}

// percentile is by nearest rank.
func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)*percent+99)/100-1]
}

// load has several clients ask for book pages as fast as they are answered. They share
// the machine with the server.
func (c *siteCommand) load(ctx context.Context, out io.Writer, s *server, visits []visit) error {
	var asked atomic.Int64
	began := time.Now()
	group, ctx := errgroup.WithContext(ctx)
	for range loadClients {
		group.Go(func() (err error) {
			for err == nil && time.Since(began) < c.Time {
				_, err = s.ask(ctx, visits[int(asked.Add(1))%len(visits)].Replace(bookRoute), nil, http.StatusOK)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "\n%d clients got %.0f book pages a second.\n", loadClients, float64(asked.Load())/time.Since(began).Seconds())
	return err
}
