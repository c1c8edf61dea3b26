package marc

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/polyshelf/polyshelf/model"
)

// format is how errors name these records.
const format = "MARC"

// final marks an error after which a file can be read no further.
func final(err error) error {
	kind := model.ErrInvalid
	if errors.Is(err, model.ErrTooLarge) {
		kind = model.ErrTooLarge
	}
	return model.Errorf(kind, "%v; nothing after it was read", err)
}

// scan yields the pieces into which split cuts r, each valid until the next. An error
// comes last.
func scan(r io.Reader, split bufio.SplitFunc) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 0, 64<<10), MaxRecordSize)
		scanner.Split(split)
		for scanner.Scan() {
			if !yield(scanner.Bytes(), nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(nil, final(errTooLarge))
		} else if err != nil {
			yield(nil, final(err))
		}
	}
}
