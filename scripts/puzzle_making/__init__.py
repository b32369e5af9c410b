"""How the stock of puzzles is made. `scripts/make_puzzles.py` is the command."""
