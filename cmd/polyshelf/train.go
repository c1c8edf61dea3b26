package main

// trainingCommands learn the library's topics.
type trainingCommands struct{}
