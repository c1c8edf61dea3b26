// Package citation cites a book for people and for reference managers.
package citation

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/web"
)

// Citation is a book as found in this library.
type Citation struct {
	Key    string
	Record *model.Record
	// Page is the page that is cited, as its number is shown, or empty.
	Page string
	URL  string
}

// String writes a reference in the manner of a bibliography.
func (c Citation) String() string {
	imprint := join(", ", join(": ", c.Record.Place, c.Record.Publisher), web.Year(c.Record.Year))
	page := ""
	if c.Page != "" {
		page = "Page " + c.Page
	}
	var reference strings.Builder
	for _, part := range []string{join("; ", c.authors()...), c.Record.Title, imprint, page} {
		if part = oneLine(part); part != "" {
			reference.WriteString(part)
			if !strings.ContainsAny(part[len(part)-1:], ".?!") {
				reference.WriteByte('.')
			}
			reference.WriteByte(' ')
		}
	}
	return reference.String() + c.URL
}

// RIS writes the format of EndNote, Zotero and Mendeley.
func (c Citation) RIS() []byte {
	var ris []byte
	field := func(tag string, values ...string) {
		for _, value := range values {
			if value != "" {
				ris = fmt.Appendf(ris, "%s  - %s\r\n", tag, oneLine(value))
			}
		}
	}
	field("TY", "BOOK")
	field("TI", c.Record.Title)
	field("AU", c.authors()...)
	field("PY", web.Year(c.Record.Year))
	field("CY", c.Record.Place)
	field("PB", c.Record.Publisher)
	field("LA", c.Record.Language)
	for _, heading := range c.Record.Headings {
		field("KW", heading.String())
	}
	field("UR", c.URL)
	return append(ris, "ER  - \r\n"...)
}

var (
	latex = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\textbraceleft{}`, "}", `\textbraceright{}`,
		"&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`)
	notInKey = regexp.MustCompile(`[^A-Za-z0-9_.:-]`)
)

// BibTeX writes an entry for LaTeX.
func (c Citation) BibTeX() []byte {
	entry := fmt.Appendf(nil, "@book{%s,\n", notInKey.ReplaceAllString(c.Key, "-"))
	field := func(name, value string) {
		if value != "" {
			entry = fmt.Appendf(entry, "  %s = {%s},\n", name, oneLine(value))
		}
	}
	authors := c.authors()
	for i, name := range authors {
		// Braces keep the name of a body from being read as a person's, or as two.
		authors[i] = latex.Replace(name)
		if !strings.Contains(name, ",") || strings.Contains(name, " and ") {
			authors[i] = "{" + authors[i] + "}"
		}
	}
	field("title", "{"+latex.Replace(c.Record.Title)+"}")
	field("author", join(" and ", authors...))
	field("year", web.Year(c.Record.Year))
	field("address", latex.Replace(c.Record.Place))
	field("publisher", latex.Replace(c.Record.Publisher))
	field("url", c.URL)
	return append(entry, "}\n"...)
}

func (c Citation) authors() []string { return web.Each(c.Record.Authors, web.FilingName) }

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// join puts a separator between the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(web.Where(parts, func(part string) bool { return part != "" }), separator)
}
