package main

// modelExports write out the published model.
type modelExports struct{}
