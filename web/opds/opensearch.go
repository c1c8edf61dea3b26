package opds

import (
	"context"
	"encoding/xml"

	"github.com/polyshelf/polyshelf/web"
)

// The path and the media type of the OpenSearch description.
const (
	OpenSearchPath = "/opensearch.xml"
	OpenSearchType = "application/opensearchdescription+xml"
)

const searchTerms = "?q={searchTerms}"

// OpenSearch limits these two to so many characters.
const maxShortName, maxDescription = 16, 1024

// OpenSearch tells reading apps and browsers how to search the library.
type OpenSearch struct {
	XMLName       xml.Name `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName     string
	Description   string
	InputEncoding string
	URLs          []searchURL `xml:"Url"`
}

type searchURL struct {
	Type     string `xml:"type,attr"`
	Template string `xml:"template,attr"`
}

// NewOpenSearch describes the library's search, as a feed and as a page.
func NewOpenSearch(ctx context.Context) OpenSearch {
	name := web.FrameOf(ctx).Name
	return OpenSearch{
		ShortName:     within(name, maxShortName),
		Description:   within("Search the catalogue and every page of "+name, maxDescription),
		InputEncoding: "UTF-8",
		URLs: []searchURL{
			{Acquisition, web.AbsoluteURL(ctx, SearchPath+searchTerms)},
			{"text/html", web.AbsoluteURL(ctx, "/search"+searchTerms)},
		},
	}
}

// searchTemplate is for the reading apps that do not fetch the description, but look
// through a feed's elements named "link" for one that holds {searchTerms}. OPDS forbids
// braces in an Atom link, so this one is an extension in a namespace of its own.
func searchTemplate(ctx context.Context) link {
	template := linkTo(ctx, "search", Acquisition, SearchPath+searchTerms)
	template.Namespace = "https://github.com/polyshelf/polyshelf/opds"
	return template
}

// within leaves room for the ellipsis of a text that is too long.
func within(text string, limit int) string {
	if len([]rune(text)) <= limit {
		return text
	}
	return web.Shorten(text, limit-1)
}
