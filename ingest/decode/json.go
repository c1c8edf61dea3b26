package decode

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/polyshelf/polyshelf/model"
)

// JSON unmarshals a file's bytes into v.
func JSON[T any](data []byte, v *T) error {
	if err := json.Unmarshal([]byte(Text(data)), v); err != nil {
		return Invalid(err, "unreadable JSON")
	}
	return nil
}

// MetadataJSON reads a file as [Metadata] does, and unmarshals it into v.
func MetadataJSON[T any](r io.Reader, v *T) error {
	data, err := Metadata(r)
	if err != nil {
		return err
	}
	return JSON(data, v)
}

// Values are those of a field that services write in many ways: as a string, a number,
// an object with a name, or a list of any of these.
type Values []string

// UnmarshalJSON reads any JSON value.
func (v *Values) UnmarshalJSON(data []byte) error {
	const longest = 1 << 20
	if len(data) > longest {
		return model.Errorf(model.ErrTooLarge, "a field of its metadata is longer than %d MB", longest>>20)
	}
	list := []json.RawMessage{data}
	if data[0] == '[' {
		list = nil
		if err := json.Unmarshal(data, &list); err != nil {
			return err
		}
	}
	for _, raw := range list {
		var value struct{ Name string }
		switch raw[0] {
		case '"':
			_ = json.Unmarshal(raw, &value.Name) // The decoder has checked it.
		case '{', '[', 'n':
			_ = json.Unmarshal(raw, &value) // What has no name is blank.
		default:
			value.Name = string(raw)
		}
		*v = append(*v, value.Name)
	}
	return nil
}

// First returns the first value that is not empty, or "".
func (v Values) First() string { return cmp.Or(v...) }
