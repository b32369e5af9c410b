"""The queries for puzzles."""
