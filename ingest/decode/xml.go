package decode

import (
	"bufio"
	"encoding/xml"
	"html"
	"io"
	"maps"
	"regexp"
)

// prologueSize is how far into a document its entities are looked for.
const prologueSize = 64 << 10

var (
	entityDefinition = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)`)
	externalDTD      = regexp.MustCompile(`<!DOCTYPE\s+\S+\s+(?:SYSTEM|PUBLIC)`)
	entityReference  = regexp.MustCompile(`&[^\s&;]+;`)
)

// XML returns a decoder that is safe for any input. It reads the declared
// encoding, knows HTML's entities and those that the document defines, and
// takes control characters for spaces. External entities stand for nothing and
// are never fetched. It fails on elements nested deeper than [MaxDepth], and on
// entities that expand out of proportion.
func XML(r io.Reader) *xml.Decoder {
	buffered := bufio.NewReaderSize(UTF8(r), prologueSize)
	prologue, _ := buffered.Peek(prologueSize) // The decoder meets any error again.
	entities, longest := definedEntities(prologue)
	d := xml.NewDecoder(&xmlGuard{r: buffered, longestEntity: longest})
	d.Entity = entities
	// Entities from a DTD that is never fetched stay as they are written.
	d.Strict = !externalDTD.Match(prologue[:min(len(prologue), 1024)])
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return d
}

// definedEntities returns HTML's entities together with the prologue's, and
// the length of the longest of the latter. Expansion stops once an entity is
// longer than the guard allows.
func definedEntities(prologue []byte) (entities map[string]string, longest int) {
	definitions := entityDefinition.FindAllSubmatch(prologue, -1)
	if definitions == nil {
		return xml.HTMLEntity, 0
	}
	entities = maps.Clone(xml.HTMLEntity)
	for _, m := range definitions {
		length := 0
		value := entityReference.ReplaceAllStringFunc(string(m[2])+string(m[3]), func(reference string) string {
			if length > maxEntityLength {
				return ""
			}
			expanded, ok := entities[reference[1:len(reference)-1]]
			if !ok {
				expanded = html.UnescapeString(reference)
			}
			length += len(expanded)
			return expanded
		})
		entities[string(m[1])] = value
		if longest = max(longest, len(value)); longest > maxEntityLength {
			break
		}
	}
	return entities, longest
}
