package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Digest identifies a text by all that its tokens depend on: the bodies of its
// pages, and whether their words are in order. A text without pages has none.
func (t *Text) Digest() string {
	if len(t.Pages) == 0 {
		return ""
	}
	hash := sha256.New()
	fmt.Fprintln(hash, t.CountsOnly)
	for _, page := range t.Pages {
		fmt.Fprintln(hash, len(page.Body()), page.Body())
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
