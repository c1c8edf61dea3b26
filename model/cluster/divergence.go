// Package cluster gathers distributions over words by their Jensen-Shannon
// divergence, on a sparse graph of near neighbours.
package cluster

import (
	"math"

	"github.com/polyshelf/polyshelf/model"
)

// Divergence returns the Jensen-Shannon divergence of two distributions in bits,
// from 0 for equal ones to 1 for those with no word in common. It visits only the
// words that they share (Mimno and McCallum 2007, equation 2).
func Divergence(p, q model.Vector) float64 {
	var shared float64
	for i, j := 0, 0; i < len(p) && j < len(q); {
		switch {
		case p[i].Index < q[j].Index:
			i++
		case p[i].Index > q[j].Index:
			j++
		default:
			a, b := float64(p[i].Value), float64(q[j].Value)
			shared += a*math.Log(a/(a+b)) + b*math.Log(b/(a+b))
			i++
			j++
		}
	}
	return 1 + shared/(2*math.Ln2)
}
