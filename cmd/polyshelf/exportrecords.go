package main

// recordExports write out the catalogue for other systems.
type recordExports struct{}
