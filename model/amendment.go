package model

import "time"

// Amendment is one occasion on which staff corrected, withdrew or reinstated a book.
type Amendment struct {
	By string
	At time.Time
	// Changes has a sentence for each thing that changed.
	Changes []string
}
