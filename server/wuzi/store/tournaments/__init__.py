"""Tournaments: their state, lists of them, their logs and their chat."""
