package main

// catalogueCommands serve the library, fill it and keep it safe.
type catalogueCommands struct{}
