"""Internal: what must be done with care to work on Windows too."""
