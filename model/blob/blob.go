// Package blob turns values into compressed bytes and back. It is the one format
// of everything that is stored whole: gob inside Zstandard.
package blob

import (
	"bytes"
	"encoding/gob"
	"fmt"

	"github.com/klauspost/compress/zstd"
)

// Neither constructor can fail with these options.
var (
	encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	decoder, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
)

// Encode returns the stored form of a value.
func Encode[T any](value T) ([]byte, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(value); err != nil {
		return nil, fmt.Errorf("encode %T: %w", value, err)
	}
	return encoder.EncodeAll(plain.Bytes(), nil), nil
}

// Decode reads what [Encode] wrote.
func Decode[T any](data []byte) (T, error) {
	var value T
	plain, err := decoder.DecodeAll(data, nil)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(plain)).Decode(&value)
	}
	if err != nil {
		return value, fmt.Errorf("decode %T: %w", value, err)
	}
	return value, nil
}
