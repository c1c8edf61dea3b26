package importing

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/polyshelf/polyshelf/model"
)

func sketchOfPages(pages ...string) []byte {
	var t model.Text
	for _, page := range pages {
		t.Pages = append(t.Pages, model.Page{Text: page})
	}
	return sketchOf(&t)
}

func TestResemblanceEstimatesJaccard(t *testing.T) {
	t.Parallel()
	const length = 5000
	random := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 2*length)
	for i := range words {
		words[i] = fmt.Sprintf("w%x", random.IntN(3000))
	}
	first := sketchOfPages(strings.Join(words[:length], " "))
	for shift := 0; shift <= length; shift += length / 10 {
		want := float64(length-shift) / float64(length+shift)
		got := resemblance(first, sketchOfPages(strings.Join(words[shift:shift+length], " ")))
		// Three standard errors of a sample of 128 are 0.13 at most.
		if math.Abs(got-want) > 0.13 {
			t.Errorf("shifted by %d: resemblance %.2f, want %.2f", shift, got, want)
		}
	}
}

func TestSketchIgnoresLayout(t *testing.T) {
	t.Parallel()
	if r := resemblance(sketchOfPages("The queen, at last, flies out."), sketchOfPages("THE QUEEN at", "last\nflies  out")); r != 1 {
		t.Errorf("resemblance %.2f", r)
	}
}
