"""Checks of puzzles that share no code with the solver. `scripts/check_puzzles.py` is the command."""
