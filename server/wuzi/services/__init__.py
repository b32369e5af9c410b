"""Internal: what the server does, with no HTTP and no SQL."""
