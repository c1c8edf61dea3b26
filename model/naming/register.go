package naming

import (
	"fmt"
	"slices"
	"strings"

	"github.com/polyshelf/polyshelf/model/text"
)

// Register hands out names, so that no two are alike.
type Register map[string]bool

// Claim returns the first of the candidates that is free, or else the first with a
// number. Names with the same words in another order or number are alike.
func (r Register) Claim(candidates []string) string {
	if len(candidates) == 0 {
		candidates = []string{"Unnamed topic"}
	}
	for _, name := range candidates {
		if r.take(name) {
			return name
		}
	}
	for number := 2; ; number++ {
		if name := fmt.Sprintf("%s (%d)", candidates[0], number); r.take(name) {
			return name
		}
	}
}

func (r Register) take(name string) bool {
	words := strings.Split(text.Slug(name), "-")
	for i, word := range words {
		words[i] = strings.TrimSuffix(word, "s")
	}
	slices.Sort(words)
	key := strings.Join(words, " ")
	if r[key] {
		return false
	}
	r[key] = true
	return true
}
