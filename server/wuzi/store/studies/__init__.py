"""Saved studies."""
