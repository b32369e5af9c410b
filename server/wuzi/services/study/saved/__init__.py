"""Saved studies. `tree`, `walking`, `edits` and `showing` know nodes, and neither users nor the database."""
