package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"path"
	"strings"

	"github.com/polyshelf/polyshelf/handlers"
	"github.com/polyshelf/polyshelf/library"
	"github.com/polyshelf/polyshelf/library/accounts"
)

// siteFlags say how serve presents and guards the site.
type siteFlags struct {
	Name           string    `help:"Show this as the library's name."`
	Private        bool      `help:"Let only those with an account read the library."`
	PublicURL      publicURL `help:"Give this as the site's address in feeds and citations, such as https://example.org/library." name:"public-url" placeholder:"URL"`
	BasePath       string    `help:"Serve under this prefix behind a proxy, such as /library. The default is the path of --public-url." placeholder:"PATH"`
	TrustedProxies []network `help:"Believe these proxies, besides any on this machine, about clients' addresses." placeholder:"CIDR"`
	RateLimit      uint32    `help:"Let one address ask for this many pages a minute instead of 12,000. Other limits follow it." placeholder:"N"`
	MetricsToken   string    `help:"Let the bearer of this token read /metrics. Prefer the variable, which other users cannot see." placeholder:"TOKEN"`
	LogRequests    bool      `help:"Log every request, with its path and address."`
}

func (f *siteFlags) basePath() string { return path.Join("/", cmp.Or(f.BasePath, f.PublicURL.path)) }

// config returns the site's settings.
func (f *siteFlags) config(sample bool) handlers.Config {
	config := handlers.Config{
		Name: f.Name, Private: f.Private, Sample: sample, Origin: f.PublicURL.origin, BasePath: f.basePath(),
		RateLimit: int(f.RateLimit), MetricsToken: f.MetricsToken, LogRequests: f.LogRequests,
	}
	for _, proxy := range f.TrustedProxies {
		config.TrustedProxies = append(config.TrustedProxies, netip.Prefix(proxy))
	}
	return config
}

// announce says where the site is and, while it has no administrator, how to become one.
func (f *siteFlags) announce(ctx context.Context, w io.Writer, lib *library.Library, listener net.Listener) error {
	token, err := accounts.New(lib.Store).SetupToken(ctx)
	if err != nil {
		return err
	}
	host := listener.Addr().String()
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		host = fmt.Sprintf("localhost:%d", tcp.Port)
	}
	address := cmp.Or(f.PublicURL.origin, "http://"+host) + f.basePath()
	fmt.Fprintf(w, "Polyshelf is at %s (Ctrl-C stops it).\n", address)
	if token != "" {
		fmt.Fprintf(w, "To make the first administrator, open this link. It works once:\n  %s\n",
			strings.TrimSuffix(address, "/")+handlers.SetupPath(token))
	}
	return nil
}

// publicURL is the address at which readers find the site.
type publicURL struct{ origin, path string }

func (p *publicURL) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	u, err := url.Parse(string(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" {
		return fmt.Errorf("%q is not an address like https://example.org/library", text)
	}
	*p = publicURL{origin: u.Scheme + "://" + strings.ToLower(u.Host), path: u.Path}
	return nil
}

// network is a range of addresses, or a single one.
type network netip.Prefix

func (n *network) UnmarshalText(text []byte) error {
	written := strings.TrimSpace(string(text))
	prefix, err := netip.ParsePrefix(written)
	if address, addressErr := netip.ParseAddr(written); addressErr == nil {
		prefix, err = address.Prefix(address.BitLen())
	}
	if err != nil {
		return fmt.Errorf("%q is not an address like 10.0.0.5 or a network like 10.0.0.0/24", text)
	}
	*n = network(prefix)
	return nil
}
