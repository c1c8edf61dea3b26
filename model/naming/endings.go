package naming

import (
	"slices"
	"strings"
)

// isField reports whether a word looks like the name of a field: "geology", "ethics".
func isField(word string) bool {
	return hasSuffix(word, "ology", "onomy", "osophy", "graphy", "istry", "ics", "icity", "ism", "ulture", "tecture")
}

func isAbstract(word string) bool {
	return hasSuffix(word, "ion", "ism", "ogy", "ment", "ity", "ics", "ery", "ure", "phy", "omy", "ence", "ance", "try")
}

// isVerbal reports whether a word looks like a verb, an adverb or an adjective.
func isVerbal(word string) bool {
	return hasSuffix(word, "ed", "ly", "eth", "ous", "ful", "ive", "able", "ical", "est")
}

func hasSuffix(word string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return len(word) > len(suffix)+2 && strings.HasSuffix(word, suffix) })
}
