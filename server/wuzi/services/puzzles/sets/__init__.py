"""Sets of puzzles that users make."""
