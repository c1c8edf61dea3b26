//go:build !amd64 && !arm64

package sampler

func vectorKernels() []kernel { return nil }
