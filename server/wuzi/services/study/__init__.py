"""The engine's analysis of positions, and reviews of games."""
