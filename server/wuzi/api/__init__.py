"""Internal: the routes and the socket. Each parses, authorizes and calls one service."""
