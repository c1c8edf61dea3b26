package main

// searchCommands query the library.
type searchCommands struct{}
