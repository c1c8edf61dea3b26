package ingest

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

type decompressor func(io.Reader) (io.ReadCloser, error)

// maxWindow bounds the memory that a compressed stream may ask for.
const maxWindow = 128 << 20

// decompressorFor knows compressed files by how they begin. It returns nil for
// any other.
func decompressorFor(head []byte) decompressor {
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }
	case bytes.HasPrefix(head, []byte("BZh")) && len(head) > 3 && '1' <= head[3] && head[3] <= '9':
		return func(r io.Reader) (io.ReadCloser, error) { return io.NopCloser(bzip2.NewReader(r)), nil }
	case bytes.HasPrefix(head, []byte("\xfd7zXZ\x00")):
		return func(r io.Reader) (io.ReadCloser, error) {
			expanded, err := xz.ReaderConfig{DictCap: maxWindow}.NewReader(bufio.NewReader(r))
			return io.NopCloser(expanded), err
		}
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")):
		return func(r io.Reader) (io.ReadCloser, error) {
			expanded, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
			if err != nil {
				return nil, err
			}
			return expanded.IOReadCloser(), nil
		}
	}
	return nil
}
