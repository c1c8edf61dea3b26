package main

// catalogueCommands serve the library and fill it.
type catalogueCommands struct {
	Serve  serveCommand  `cmd:"" help:"Serve the library, after importing any paths."`
	Import importCommand `cmd:"" help:"Import books and records from files, folders and archives."`
	Fetch  fetchCommands `cmd:"" help:"Import from an outside service."`
}
