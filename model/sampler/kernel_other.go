package sampler

func vectorKernels() []kernel { return nil }
