package sampler

import (
	"fmt"
	"strings"
	"sync/atomic"
)

// kernel is one implementation of the draw. All give the same result.
type kernel struct {
	name string
	draw func(*batch)
}

var (
	// kernels are those that this processor can run, fastest first.
	kernels = append(vectorKernels(), kernel{"portable", drawPortable})
	// preferred is an index into kernels.
	preferred atomic.Int32
)

func chosen() kernel { return kernels[preferred.Load()] }

// Kernels names the kernels that this processor can run. The first is the
// fastest and the default.
func Kernels() []string {
	names := make([]string, len(kernels))
	for i, k := range kernels {
		names[i] = k.name
	}
	return names
}

// Use makes every sampler in the process take the named kernel from its next
// Reset. An empty name restores the default.
func Use(name string) error {
	for i, k := range kernels {
		if name == k.name || name == "" {
			preferred.Store(int32(i))
			return nil
		}
	}
	return fmt.Errorf("this processor has no kernel %q: choose from %s", name, strings.Join(Kernels(), ", "))
}
