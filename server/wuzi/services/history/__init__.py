"""Finished games: profiles, leaderboards and game files."""
