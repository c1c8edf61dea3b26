package decode

import (
	"bytes"
	"io"

	"github.com/polyshelf/polyshelf/model"
)

// Limits on a file of metadata that is held in memory as a tree.
const (
	maxMetadata = 32 << 20
	maxTags     = 1_000_000
)

var errMetadataTooLarge = model.Errorf(model.ErrTooLarge, "its metadata exceeds the limit of %d MB or %d tags", maxMetadata>>20, maxTags)

// Metadata reads a whole file of catalogue data that is small enough to parse in
// one piece.
func Metadata(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxMetadata+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxMetadata || bytes.Count(data, []byte("<"))+bytes.Count(data, []byte("{")) > maxTags {
		return nil, errMetadataTooLarge
	}
	return data, nil
}

// MetadataXML reads a file as [Metadata] does, and unmarshals it into v. It
// returns the file's bytes.
func MetadataXML[T any](r io.Reader, v *T) ([]byte, error) {
	data, err := Metadata(r)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, model.Errorf(model.ErrInvalid, "it is empty")
	}
	if err := XML(bytes.NewReader(data)).Decode(v); err != nil {
		return nil, Invalid(err, "unreadable XML")
	}
	return data, nil
}
