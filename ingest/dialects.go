package ingest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/polyshelf/polyshelf/ingest/decode"
)

// formatOfMarkup goes by the first elements that it knows.
func formatOfMarkup(text string) (format, error) {
	d := decode.XML(strings.NewReader(declaration.ReplaceAllString(text, "")))
	d.Strict = false
	root := ""
	for element, err := range decode.Elements(d) {
		if err != nil {
			break
		}
		name := strings.ToLower(element.Name.Local)
		if root == "" {
			root = name
			if found := formatOfRoot(name, text); found != unknown {
				return found, nil
			}
		}
		switch {
		case name == "leader" || name == "controlfield" || name == "datafield":
			return marcXML, nil
		case strings.HasPrefix(element.Name.Space, "http://purl.org/dc/"):
			return dublinCore, nil
		}
	}
	switch {
	case htmlOpening.MatchString(text[:min(len(text), 1024)]):
		return webPage, nil
	case root == "":
		return unknown, errors.New("it is not well-formed XML")
	}
	return unknown, fmt.Errorf("it is XML of a kind that Polyshelf does not read (<%.40s>)", root)
}

// declaration names an encoding that a decoded text no longer has.
var declaration = regexp.MustCompile(`^<\?xml[^>]*>`)

func formatOfRoot(root, text string) format {
	switch root {
	case "tei", "tei.2", "ets":
		return teiXML
	case "djvuxml":
		return djvuXML
	case "alto":
		return altoXML
	case "mets":
		return metsXML
	case "html":
		return webPage
	case "package":
		return calibreOPF
	case "oai-pmh":
		return oaiReply
	case "dublin_core":
		return dublinCore
	case "metadata", "results":
		if strings.Contains(text, "<identifier>") && !strings.Contains(text, "purl.org/dc") || strings.Contains(text, "<mediatype>") {
			return archiveXML
		}
	case "rdf":
		if strings.Contains(text, "pgterms") {
			return gutenbergRDF
		}
	}
	return unknown
}

// formatOfJSON goes by the names that the first object uses.
func formatOfJSON(text string) (format, error) {
	has := func(name string) bool {
		return strings.Contains(text, `"`+name+`":`) || strings.Contains(text, `"`+name+`" :`)
	}
	switch {
	case has("tokenPosCount") || has("htid") && has("schemaVersion") || has("volumeIdentifier"):
		return extractedFeatures, nil
	case has("records") && has("recordURL"):
		return marcJSON, nil
	case has("mediatype") && has("metadata") || has("files") && has("server") || has("d1") && has("dir"):
		return archiveJSON, nil
	case has("text") || has("id") && has("title"):
		return jsonLines, nil
	}
	return unknown, errors.New("it is JSON of a kind that Polyshelf does not read")
}
