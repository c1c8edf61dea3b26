package sampler

// vectorKernels needs no test of the processor: every arm64 has NEON.
func vectorKernels() []kernel { return []kernel{{"neon", drawNEON}} }

//go:noescape
func drawNEON(b *batch)
