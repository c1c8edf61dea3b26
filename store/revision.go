package store

import "context"

// Part is a part of the library that changes independently of the others.
type Part string

// The parts. A transaction that advances several does so in this order.
const (
	PartCatalogue Part = "catalogue" // Books, their records and their pages.
	PartModel     Part = "model"     // The published model and its placements.
	PartCuration  Part = "curation"  // The librarians' edits.
)

// Revision counts the changes to each [Part]. Whatever was read from a part is
// current for as long as its count stands.
type Revision struct {
	Catalogue, Model, Curation int64
}

// Revision returns the present counts.
func (s *Store) Revision(ctx context.Context) (Revision, error) {
	var r Revision
	err := s.db.QueryRow(ctx, `
		SELECT max(number) FILTER (WHERE part = 'catalogue'),
		       max(number) FILTER (WHERE part = 'model'),
		       max(number) FILTER (WHERE part = 'curation')
		FROM revisions`).Scan(&r.Catalogue, &r.Model, &r.Curation)
	return r, failed("read the revision", err)
}

// Advance notes that a part has changed. Call it in the transaction that makes
// the change: other writers of that part then wait until it ends.
func (s *Store) Advance(ctx context.Context, part Part) error {
	_, err := s.advanceBy(ctx, part, 1)
	return err
}

// advanceBy returns the part's count as it was before.
func (s *Store) advanceBy(ctx context.Context, part Part, steps int) (int64, error) {
	var before int64
	err := s.db.QueryRow(ctx, `UPDATE revisions SET number = number + $2 WHERE part = $1 RETURNING number - $2`,
		part, steps).Scan(&before)
	return before, failed("advance the "+string(part)+" revision", err)
}
