"""Tell from a tool call what happened: a command line, its output and its exit status."""
