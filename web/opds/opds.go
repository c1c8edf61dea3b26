// Package opds makes the library's OPDS 1.2 catalogue, in which topics are shelves,
// and the OpenSearch description that goes with it.
package opds

import (
	"context"
	"encoding/xml"
	"strconv"
	"time"

	"github.com/polyshelf/polyshelf/web"
)

// The paths of the catalogue's fixed feeds.
const (
	Root       = "/opds"
	GroupsPath = Root + "/groups"
	TopicsPath = Root + "/topics"
	BooksPath  = Root + "/books"
	SearchPath = Root + "/search"
)

// The media types of a feed that lists other feeds, and of one that lists books.
const (
	Navigation  = "application/atom+xml;profile=opds-catalog;kind=navigation"
	Acquisition = "application/atom+xml;profile=opds-catalog;kind=acquisition"
)

// Feed is one page of an Atom feed.
type Feed struct {
	XMLName  xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	Terms    string    `xml:"xmlns:dc,attr"`
	ID       string    `xml:"id"`
	Title    string    `xml:"title"`
	Subtitle string    `xml:"subtitle,omitempty"`
	Updated  time.Time `xml:"updated"`
	Author   person    `xml:"author"`
	Links    []link    `xml:"link"`
	Entries  []Entry   `xml:"entry"`

	// Kind is [Navigation] or [Acquisition].
	Kind string `xml:"-"`
}

// Entry is a book, or a link to another feed.
type Entry struct {
	ID         string     `xml:"id"`
	Title      string     `xml:"title"`
	Updated    time.Time  `xml:"updated"`
	Authors    []person   `xml:"author"`
	Language   string     `xml:"dc:language,omitempty"`
	Issued     int        `xml:"dc:issued,omitempty"`
	Publisher  string     `xml:"dc:publisher,omitempty"`
	Categories []category `xml:"category"`
	Summary    string     `xml:"summary,omitempty"`
	Content    string     `xml:"content,omitempty"`
	Links      []link     `xml:"link"`
}

type person struct {
	Name string `xml:"name"`
}

type category struct {
	Term   string `xml:"term,attr"`
	Label  string `xml:"label,attr"`
	Scheme string `xml:"scheme,attr,omitempty"`
}

type link struct {
	// Namespace is empty for an Atom link.
	Namespace string `xml:"xmlns,attr,omitempty"`
	Rel       string `xml:"rel,attr"`
	Type      string `xml:"type,attr"`
	Href      string `xml:"href,attr"`
	Title     string `xml:"title,attr,omitempty"`
}

func linkTo(ctx context.Context, rel, mediaType, path string) link {
	return link{Rel: rel, Type: mediaType, Href: web.AbsoluteURL(ctx, path)}
}

// Page is what surrounds a feed's entries.
type Page struct {
	Title, Subtitle string
	// Updated is when the library last changed.
	Updated time.Time
	Paging  web.Paging
}

// feed makes the feed at the present address.
func (p Page) feed(ctx context.Context, kind string, entries []Entry) *Feed {
	pageAt := func(n int) string {
		if n == 1 {
			return web.Here(ctx)
		}
		return web.Here(ctx, "page", strconv.Itoa(n))
	}
	f := &Feed{
		Terms: "http://purl.org/dc/terms/", ID: web.AbsoluteURL(ctx, pageAt(1)), Title: p.Title, Subtitle: p.Subtitle,
		Updated: moment(p.Updated), Author: person{web.FrameOf(ctx).Name}, Entries: entries, Kind: kind,
		Links: []link{
			linkTo(ctx, "self", kind, pageAt(p.Paging.Page)),
			linkTo(ctx, "start", Navigation, Root),
			linkTo(ctx, "search", OpenSearchType, OpenSearchPath),
			searchTemplate(ctx),
		},
	}
	if at := p.Paging.Page; at > 1 {
		f.Links = append(f.Links, linkTo(ctx, "first", kind, pageAt(1)), linkTo(ctx, "previous", kind, pageAt(at-1)))
	}
	if at, last := p.Paging.Page, p.Paging.Pages(); at < last {
		f.Links = append(f.Links, linkTo(ctx, "next", kind, pageAt(at+1)), linkTo(ctx, "last", kind, pageAt(last)))
	}
	return f
}

// moment drops the fraction of a second, which some reading apps cannot parse.
func moment(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }
