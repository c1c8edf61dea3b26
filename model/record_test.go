package model_test

import (
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

func TestParseHeading(t *testing.T) {
	for text, want := range map[string]struct {
		heading string
		kind    model.HeadingKind
		form    bool
	}{
		"Canals--England--History.":                {"Canals -- England -- History", model.HeadingTopic, false},
		"Rome — History — 30 B.C.-476 A.D.":        {"Rome -- History -- 30 B.C.-476 A.D.", model.HeadingTopic, false},
		"Watt, James, 1736-1819 -- Letters, etc.":  {"Watt, James, 1736-1819 -- Letters, etc.", model.HeadingPerson, false},
		"World War, 1914-1918":                     {"World War, 1914-1918", model.HeadingTopic, false},
		"Sea stories, English":                     {"Sea stories, English", model.HeadingTopic, true},
		"Science fiction -- History and criticism": {"Science fiction -- History and criticism", model.HeadingTopic, false},
	} {
		if h := model.ParseHeading(text, ""); h.String() != want.heading || h.Kind != want.kind || h.IsForm() != want.form {
			t.Errorf("%q gives %+v, form %v", text, h, h.IsForm())
		}
	}
}

func TestParseYear(t *testing.T) {
	for date, want := range map[string]int{"c1859.": 1859, "24/11/1859": 1859, "18591124": 1859, "24/11/59": 0, "45123": 0, "18--": 0} {
		if got := model.ParseYear(date); got != want {
			t.Errorf("ParseYear(%q) = %d", date, got)
		}
	}
}

func TestParseIdentifier(t *testing.T) {
	for text, want := range map[string]model.Identifier{
		"urn:isbn:0-306-40615-2":                   {Scheme: model.SchemeISBN, Value: "9780306406157"},
		"(OCoLC)ocm00012345":                       {Scheme: model.SchemeOCLC, Value: "12345"},
		"lccn:n 78-890":                            {Scheme: model.SchemeLCCN, Value: "n78000890"},
		"https://www.gutenberg.org/ebooks/77":      {Scheme: model.SchemeGutenberg, Value: "77"},
		"http://archive.org/details/locks00/page/": {Scheme: model.SchemeArchive, Value: "locks00"},
		"shelf 12": {},
	} {
		if got := model.ParseIdentifier(text); got != want {
			t.Errorf("ParseIdentifier(%q) = %v", text, got)
		}
	}
}
