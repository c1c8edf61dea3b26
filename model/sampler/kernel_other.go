//go:build !amd64

package sampler

func vectorKernels() []kernel { return nil }
