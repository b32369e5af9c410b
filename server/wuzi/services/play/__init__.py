"""Live games: starting them, running their clocks, and telling of their end."""
