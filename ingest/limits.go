package ingest

import (
	"errors"

	"github.com/polyshelf/polyshelf/model"
)

const (
	maxFolderDepth  = 64
	maxArchiveDepth = 4
	maxMembers      = 500_000
	// maxReports is how many bad items of one file are reported one by one.
	maxReports = 1000
	// A compressed file or an archive may expand to freeExpansion bytes and
	// expansionRatio times its own size. Page markup shrinks about twenty-fold.
	freeExpansion  = 32 << 20
	expansionRatio = 200
	// privateExpansion bounds what is held in memory for one reader.
	privateExpansion = 64 << 20
)

var (
	errFoldersTooDeep  = model.Errorf(model.ErrTooLarge, "folders are nested more than %d deep", maxFolderDepth)
	errArchivesTooDeep = model.Errorf(model.ErrTooLarge, "archives are nested more than %d deep", maxArchiveDepth)
	errTooManyMembers  = model.Errorf(model.ErrTooLarge, "it holds more than %d files", maxMembers)
	errExpands         = model.Errorf(model.ErrTooLarge, "it expands to more than %d times its size", expansionRatio)

	errEmpty     = errors.New("the file is empty")
	errTruncated = errors.New("the file is cut short")
	errNoText    = errors.New("it has no text; if it is a scan, it needs OCR first")
)

// allowance is how many more bytes a file, with all that is nested in it, may
// expand to.
type allowance struct{ left int64 }

func newAllowance(size int64) *allowance {
	return &allowance{left: freeExpansion + expansionRatio*size}
}

func (a *allowance) spend(bytes int) error {
	if a.left -= int64(bytes); a.left < 0 {
		return errExpands
	}
	return nil
}
