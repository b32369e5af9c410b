"""Solving puzzles: choosing one, judging attempts, ratings, and the wins that were missed in games."""
