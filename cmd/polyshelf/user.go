package main

// accountCommands manage the staff's accounts.
type accountCommands struct{}
