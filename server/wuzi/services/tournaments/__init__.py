"""Tournaments: making one, entering, directing, running its rounds, and watching it."""
