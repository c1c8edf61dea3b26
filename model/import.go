package model

import "time"

// ImportID identifies an [Import].
type ImportID int64

// Import is an import that was started in the browser and runs in the background.
type Import struct {
	ID      ImportID
	Request ImportRequest
	State   ImportState
	// Items counts those dealt with. Progress is from 0 to 1, and stays 0 where
	// the total is unknown.
	Items    int
	Progress float64
	// Tally counts the outcomes once it has ended, and Failure says why it failed.
	Tally   Tally
	Failure string
	Created time.Time
}

// ImportRequest says what to import.
type ImportRequest struct {
	Origin Origin
	// Subject is the query or the address to fetch, or a summary of the files.
	Subject string
	// Limit is the most items to fetch. Zero is no limit.
	Limit int
	// Mirror is the address of a server that stands in for the Internet Archive.
	Mirror string
	DryRun bool
}

// Origin is where an import's items come from.
type Origin string

// The origins.
const (
	OriginUpload  Origin = "upload"
	OriginArchive Origin = "ia"
	OriginOAI     Origin = "oai"
)

// ImportState is how far an [Import] has got.
type ImportState string

// The states. Only a running import's state changes by itself.
const (
	ImportReceiving ImportState = "receiving" // Its files are still arriving.
	ImportRunning   ImportState = "running"
	ImportFinished  ImportState = "finished"
	ImportFailed    ImportState = "failed"
	ImportCancelled ImportState = "cancelled"
)

// Repeatable reports whether the import has ended with something left to do.
func (i *Import) Repeatable() bool {
	return i.State == ImportFailed || i.State == ImportCancelled || i.State == ImportFinished && i.Request.DryRun
}
