"""Internal: the process and its event loop, and what takes care to work on Windows too."""
