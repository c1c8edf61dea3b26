package marc

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxWarnings    = 20
	lostCharacters = "field %s has %s, which were not converted"
)

// notes gathers the warnings about one record.
type notes struct{ warnings []string }

func (n *notes) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); len(n.warnings) < maxWarnings && !slices.Contains(n.warnings, warning) {
		n.warnings = append(n.warnings, warning)
	}
}

func (n *notes) marc8Text(tag string, b []byte) string {
	value, lost := fromMARC8(b)
	if lost != "" {
		n.warn(lostCharacters, tag, lost)
	}
	return value
}

func (n *notes) utf8Text(tag string, b []byte) string {
	value := strings.ToValidUTF8(string(b), "\uFFFD")
	if value != string(b) {
		n.warn(lostCharacters, tag, "bytes that are not UTF-8")
	}
	return value
}
