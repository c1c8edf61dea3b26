package jobs

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/polyshelf/polyshelf/jobs/training"
	"github.com/polyshelf/polyshelf/model"
)

// Both checksums leave out the IDs of books and topics, which depend on the order
// of import and on earlier models.

// corpusChecksum digests all that a run learns from.
func corpusChecksum(in *training.Input) string {
	keys := make(map[model.BookID]string, len(in.Books))
	var lines []string
	for _, b := range in.Books {
		keys[b.ID] = b.Key
		lines = append(lines, fmt.Sprintf("book %s %s %s %d %q %q %q", b.Key, b.Digest, b.Language, b.Year, b.Title, b.Authors, b.Headings))
	}
	for _, word := range in.StopWords {
		lines = append(lines, "stop "+word)
	}
	for pair, same := range in.Editions {
		a, b := keys[pair.Low], keys[pair.High]
		lines = append(lines, fmt.Sprintf("edition %s %s %t", min(a, b), max(a, b), same))
	}
	return checksum(lines)
}

// modelChecksum digests a model's topics and the part of each in every text.
func modelChecksum(m *model.Model, placements []model.Placement) string {
	topics := make(map[model.TopicID]string, len(m.Topics))
	var lines []string
	for _, t := range m.Topics {
		topics[t.ID] = checksum([]string{fmt.Sprint(t.Name, t.Flaw, t.Words)})
		lines = append(lines, topics[t.ID])
	}
	for _, p := range placements {
		parts := []string{p.Digest}
		for _, t := range p.Topics {
			parts = append(parts, fmt.Sprint(topics[t.Topic], t.Tokens, t.Pages, t.Best))
		}
		lines = append(lines, checksum(parts))
	}
	return checksum(lines)
}

// checksum digests lines whatever their order. It sorts them in place.
func checksum(lines []string) string {
	slices.Sort(lines)
	hash := sha256.New()
	for _, line := range lines {
		fmt.Fprintln(hash, line)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}
