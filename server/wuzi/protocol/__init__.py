"""Internal: every WebSocket message and REST body. The JSON that they describe is public."""
