"""The command line: one small file per command, importing its function only when run."""
