"""One module for each subcommand: `configure(parser)` adds options, `run(arguments)` runs it."""
