package decode

import (
	"io"

	"github.com/polyshelf/polyshelf/model"
)

// MaxText is the size in bytes of the largest text, and of the largest file
// that is read whole.
const MaxText = 64 << 20

// ErrTooLong refuses what exceeds [MaxText].
var ErrTooLong = model.Errorf(model.ErrTooLarge, "it is larger than the limit of %d MB for one text", MaxText>>20)

// All reads r to its end, or fails with [ErrTooLong].
func All(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxText+1))
	if len(data) > MaxText {
		return nil, ErrTooLong
	}
	return data, err
}
