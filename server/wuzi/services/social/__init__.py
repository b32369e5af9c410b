"""Chat and blocking."""
