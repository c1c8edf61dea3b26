// Package editions finds the books that share text: rescans, other editions, and
// works contained in collections.
package editions

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/polyshelf/polyshelf/model"
	"github.com/polyshelf/polyshelf/model/text"
)

const (
	// A shingle is a few long words in a row: rare enough to be one text's own,
	// and short enough that most survive a bad scan.
	shingleWords = 4
	shortestWord = 4 // In bytes.
	// Every book keeps the same share of all possible shingles, those with the least
	// hashes. A short one keeps more of them, up to a count.
	keptHashes         = math.MaxUint32 / 64
	fewestFingerprints = 192
)

// Fingerprints samples a book's shingles.
func Fingerprints(tokens *text.Tokens) []model.Fingerprint {
	hashes := make([]uint64, len(tokens.Forms))
	for i, form := range tokens.Forms {
		if len(form) >= shortestWord || strings.ContainsFunc(form, isDigitOrIdeograph) {
			h := fnv.New64a()
			_, _ = h.Write([]byte(strings.ToLower(form))) // A hash never fails.
			hashes[i] = h.Sum64()
		}
	}
	prints := shingles(tokens, hashes, keptHashes)
	if len(prints) >= fewestFingerprints {
		return prints
	}
	prints = shingles(tokens, hashes, math.MaxUint32)
	return slices.Clone(prints[:min(len(prints), fewestFingerprints)])
}

// shingles returns the first occurrence of each shingle whose hash is within a limit,
// given the hash of each form or zero for one that is passed over.
func shingles(tokens *text.Tokens, hashes []uint64, limit uint32) []model.Fingerprint {
	var prints []model.Fingerprint
	var recent [shingleWords]uint64
	for p, page := range tokens.Pages {
		for _, token := range page {
			if hashes[token.Form()] == 0 {
				continue
			}
			recent = [...]uint64{recent[1], recent[2], recent[3], hashes[token.Form()]}
			if hash := mix(recent); hash <= limit && recent[0] != 0 {
				prints = append(prints, model.Fingerprint{Hash: hash, Page: int32(p + 1)})
			}
		}
	}
	slices.SortFunc(prints, func(a, b model.Fingerprint) int { return cmp.Or(byHash(a, b), int(a.Page-b.Page)) })
	return slices.CompactFunc(prints, func(a, b model.Fingerprint) bool { return a.Hash == b.Hash })
}

func isDigitOrIdeograph(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Han, unicode.Thai)
}

func mix(words [shingleWords]uint64) uint32 {
	const golden = 0x9e3779b97f4a7c15
	var h uint64
	for _, word := range words {
		h = (h ^ h>>29 ^ word) * golden
	}
	return uint32(h >> 32)
}

func byHash(a, b model.Fingerprint) int { return cmp.Compare(a.Hash, b.Hash) }

// below returns the fingerprints with a hash of at most limit.
func below(prints []model.Fingerprint, limit uint32) []model.Fingerprint {
	n, found := slices.BinarySearchFunc(prints, model.Fingerprint{Hash: limit}, byHash)
	if found {
		n++
	}
	return prints[:n]
}
