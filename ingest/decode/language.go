package decode

import (
	"strings"
	"sync"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// Language returns the BCP 47 base of a language's tag, MARC code or name:
// "fr" for "fr-CA", "fre", "fra", "French" and "français". It returns "" for
// anything else, and for the codes that name no single language.
func Language(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	if base, ok := languageNames()[name]; ok {
		return base
	}
	tag, err := language.All.Parse(name)
	if err != nil {
		return ""
	}
	base, _, _ := tag.Raw()
	switch code := base.String(); code {
	case "und", "mul", "zxx", "mis":
		return ""
	default:
		return code
	}
}

// languageNames maps the English and native names of languages to their bases.
var languageNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, base := range display.Values.BaseLanguages() {
		for _, name := range []string{display.English.Languages().Name(base), display.Self.Name(base)} {
			if name = strings.ToLower(name); len(name) > 3 && names[name] == "" {
				names[name] = base.String()
			}
		}
	}
	return names
})
