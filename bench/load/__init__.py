"""A load generator that plays real games over real sockets, and the servers to compare."""
