package training

import (
	"fmt"
	"strconv"
	"sync"

	"github.com/polyshelf/polyshelf/model/blob"
)

// artifact is the name of an intermediate result of type T, or the prefix of a
// family of them. It ends with a slash.
type artifact[T any] string

// at names one member of a family.
func (a artifact[T]) at(number int) artifact[T] {
	return a + artifact[T](strconv.Itoa(number)) + "/"
}

func (a artifact[T]) load(t *task) (T, error) {
	data, err := t.Artifact(t.ctx, string(a))
	if err != nil {
		var none T
		return none, fmt.Errorf("load %s: %w", a, err)
	}
	return blob.Decode[T](data)
}

// each loads the first n members of a family, one at a time and in order.
func (a artifact[T]) each(t *task, n int, use func(T)) error {
	for number := range n {
		value, err := a.at(number).load(t)
		if err != nil {
			return err
		}
		use(value)
	}
	return nil
}

func (a artifact[T]) save(t *task, value T) error {
	data, err := blob.Encode(value)
	t.result.Artifacts = append(t.result.Artifacts, Artifact{string(a), data})
	return err
}

// spend lets an artifact or family go when the present stage has finished.
func (a artifact[T]) spend(t *task) { t.result.Spent = append(t.result.Spent, string(a)) }

// joined loads the first n members of a family of lists as one list.
func joined[T any](t *task, a artifact[[]T], n int) ([]T, error) {
	var all []T
	err := a.each(t, n, func(part []T) { all = append(all, part...) })
	return all, err
}

// memo keeps the last value that was built, so that the shards of a stage build it
// once in each process and it is freed when the run moves on.
type memo[T any] struct {
	mu    sync.Mutex
	key   string
	value T
}

func (m *memo[T]) get(key string, build func() (T, error)) (T, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.key != key {
		var none T
		m.key, m.value = "", none
		value, err := build()
		if err != nil {
			return none, err
		}
		m.key, m.value = key, value
	}
	return m.value, nil
}

func (m *memo[T]) forget() {
	m.mu.Lock()
	defer m.mu.Unlock()
	var none T
	m.key, m.value = "", none
}

// once builds a value that all the shards of a stage need.
func once[T any](t *task, build func() (T, error)) (T, error) {
	value, err := t.shared.get(t.stage, func() (any, error) { return build() })
	built, _ := value.(T)
	return built, err
}
