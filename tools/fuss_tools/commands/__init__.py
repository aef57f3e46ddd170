"""The subcommands. `configure_NAME` adds options, and `run_NAME` may return an exit status."""
