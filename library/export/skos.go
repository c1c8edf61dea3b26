package export

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/affinity"
	"github.com/polyshelf/polyshelf/model/collection"
)

const (
	matchesInScheme = 3
	wordsInNote     = 10
)

const skosPrefixes = `@prefix dct: <http://purl.org/dc/terms/> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
`

// The schemes, relative to the site's address as every resource is.
const topicScheme, subjectScheme = "<topics>", "<subjects>"

// SKOS writes the topics that readers see as a concept scheme, in Turtle. Topics and
// headings are named by the addresses of their pages under site.
//
// A heading that a librarian has linked to a topic is a close match, and one that
// only goes with it in the catalogue is a related match. Groups are collections and
// not broader concepts, so no relation can clash with a hierarchy.
func SKOS(w io.Writer, site string, s *collection.Snapshot) error {
	if s.Model == nil {
		return errUntrained
	}
	base, err := url.Parse(strings.TrimSuffix(site, "/") + "/")
	if err != nil || base.Host == "" || base.Scheme == "" || base.RawQuery+base.Fragment != "" {
		return model.Errorf(model.ErrInvalid, "%q is not a site's address: give one such as https://books.example.org", site)
	}
	v := vocabulary{snapshot: s, affinity: affinity.New(s), matched: make(map[*collection.Subject]bool)}
	fmt.Fprintf(&v, "@base <%s> .\n%s", base, skosPrefixes)
	v.describe(topicScheme, "skos:ConceptScheme",
		property{"dct:title", literals("Topics")},
		property{"dct:description", literals("Topics learned by machine from the pages of the library's books.")},
		property{"dct:created", []string{s.Model.Trained.UTC().Format(`"2006-01-02"^^xsd:date`)}})
	for _, t := range s.Topics {
		if !t.Hidden {
			v.describeTopic(t)
		}
	}
	v.describeGroups()
	v.describeMatched()
	_, err = io.WriteString(w, v.String())
	return err
}

// vocabulary is a Turtle document in the making.
type vocabulary struct {
	strings.Builder
	snapshot *collection.Snapshot
	affinity *affinity.Table
	matched  map[*collection.Subject]bool
}

// property is a predicate and its objects, all written as Turtle.
type property struct {
	predicate string
	objects   []string
}

func (v *vocabulary) describe(resource, class string, properties ...property) {
	fmt.Fprintf(v, "\n%s a %s", resource, class)
	for _, p := range properties {
		if len(p.objects) > 0 {
			fmt.Fprintf(v, " ;\n  %s %s", p.predicate, strings.Join(p.objects, ", "))
		}
	}
	v.WriteString(" .\n")
}

func (v *vocabulary) describeTopic(t *collection.Topic) {
	linked := v.snapshot.Linked(t)
	var found []*collection.Subject
	for _, m := range v.affinity.Leading(t, matchesInScheme) {
		if !slices.Contains(linked, m.Subject) {
			found = append(found, m.Subject)
		}
	}
	for _, subject := range slices.Concat(linked, found) {
		v.matched[subject] = true
	}
	former := slices.DeleteFunc(slices.Clone(t.Edits.FormerNames), func(name string) bool {
		return name == t.Name || v.snapshot.Blocked(name)
	})
	words := each(t.Words[:min(wordsInNote, len(t.Words))], func(w model.WordWeight) string { return w.Word })
	v.describe(topicResource(t), "skos:Concept",
		property{"skos:topConceptOf", []string{topicScheme}},
		property{"skos:inScheme", []string{topicScheme}},
		property{"skos:prefLabel", literals(t.Name)},
		property{"skos:altLabel", literals(former...)},
		property{"skos:scopeNote", literals(t.Edits.ScopeNote)},
		property{"skos:note", literals(strings.Join(words, ", "))},
		property{"skos:related", each(t.Related, topicResource)},
		property{"skos:closeMatch", each(linked, subjectResource)},
		property{"skos:relatedMatch", each(found, subjectResource)})
}

// describeGroups labels a resource once, even if two groups have come to share an ID.
func (v *vocabulary) describeGroups() {
	names := make(map[string]string)
	for _, g := range v.snapshot.Groups {
		names[g.ID] = cmp.Or(names[g.ID], g.Name)
		v.describe("<topics?group="+url.QueryEscape(g.ID)+">", "skos:Collection",
			property{"skos:prefLabel", literals(names[g.ID])},
			property{"skos:member", each(g.Topics, topicResource)})
	}
}

func (v *vocabulary) describeMatched() {
	v.describe(subjectScheme, "skos:ConceptScheme", property{"dct:title", literals("Subject headings in the catalogue")})
	for _, subject := range v.snapshot.Subjects {
		if v.matched[subject] {
			v.describe(subjectResource(subject), "skos:Concept",
				property{"skos:inScheme", []string{subjectScheme}},
				property{"skos:prefLabel", literals(subject.String())},
				property{"dct:source", literals(subject.Thesaurus)})
		}
	}
}

func topicResource(t *collection.Topic) string { return fmt.Sprintf("<topics/%d>", t.ID) }

func subjectResource(s *collection.Subject) string { return "<subjects/" + url.PathEscape(s.ID) + ">" }

var turtleEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// literals quotes the texts that are not empty. They have no language tag, because
// a topic is named in the language of its books.
func literals(texts ...string) []string {
	var quoted []string
	for _, text := range texts {
		if text != "" {
			quoted = append(quoted, `"`+turtleEscapes.Replace(text)+`"`)
		}
	}
	return quoted
}
