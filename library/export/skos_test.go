package export_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/polyshelf/polyshelf/library/export"
	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/collection"
)

// curated has a renamed topic, a plain one and a hidden one.
func curated() *collection.Snapshot {
	c := collection.Contents{
		Model: &model.Model{
			Trained: time.Date(2020, 3, 4, 12, 0, 0, 0, time.UTC),
			Topics: []model.Topic{
				{ID: 1, Name: "Lock", Words: []model.WordWeight{{Word: "lock"}, {Word: "weir"}}, Related: []model.TopicID{3, 2}},
				{ID: 2, Name: "Bees"},
				{ID: 3, Name: "Debris", Flaw: model.FlawDebris},
			},
			Groups: []model.Group{{Name: "Water & work", Topics: []model.TopicID{1, 3}}},
		},
		Curation: model.Curation{BlockedWords: []string{"ditch"}, Topics: map[model.TopicID]model.TopicEdits{1: {
			Name: `The "cut"`, FormerNames: []string{"Lock", `The "cut"`, "Ditch"}, ScopeNote: "Not rivers\\\nor seas", Headings: []string{"Bees"},
		}}},
	}
	for i, heading := range []string{"Canals -- Égypte", "Canals -- Égypte", "Bees"} {
		id := model.BookID(i + 1)
		c.Books = append(c.Books, model.Book{ID: id, Key: string(rune('a' + i)), Headings: []model.Heading{model.ParseHeading(heading, model.LCSH)}})
		c.Placements = append(c.Placements, model.Placement{Book: id, Topics: []model.BookTopic{{Topic: model.TopicID(1 + i/2), Share: 1}}})
	}
	return collection.New(c)
}

func TestSKOS(t *testing.T) {
	var out strings.Builder
	if err := export.SKOS(&out, "https://example.org/library", curated()); err != nil {
		t.Fatal(err)
	}
	const want = `@base <https://example.org/library/> .
@prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .

<topics> a skos:ConceptScheme ;
  dct:title "Topics" ;
  dct:description "Topics learned by machine from the pages of the library's books." ;
  dct:created "2020-03-04"^^xsd:date .

<topics/1> a skos:Concept ;
  skos:topConceptOf <topics> ;
  skos:inScheme <topics> ;
  skos:prefLabel "The \"cut\"" ;
  skos:altLabel "Lock" ;
  skos:scopeNote "Not rivers\\\nor seas" ;
  skos:note "lock, weir" ;
  skos:related <topics/2> ;
  skos:closeMatch <subjects/bees> ;
  skos:relatedMatch <subjects/canals--egypte> .

<topics/2> a skos:Concept ;
  skos:topConceptOf <topics> ;
  skos:inScheme <topics> ;
  skos:prefLabel "Bees" .

<topics?group=water-work> a skos:Collection ;
  skos:prefLabel "Water & work" ;
  skos:member <topics/1> .

<subjects> a skos:ConceptScheme ;
  dct:title "Subject headings in the catalogue" .

<subjects/bees> a skos:Concept ;
  skos:inScheme <subjects> ;
  skos:prefLabel "Bees" ;
  dct:source "lcsh" .

<subjects/canals--egypte> a skos:Concept ;
  skos:inScheme <subjects> ;
  skos:prefLabel "Canals -- Égypte" ;
  dct:source "lcsh" .
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Error(diff)
	}
	if err := export.SKOS(&out, "example.org", curated()); !errors.Is(err, model.ErrInvalid) {
		t.Errorf("an address without a scheme gave %v", err)
	}
	if err := export.SKOS(&out, "https://example.org", collection.New(collection.Contents{})); !errors.Is(err, model.ErrNotFound) {
		t.Errorf("an untrained library gave %v", err)
	}
}
