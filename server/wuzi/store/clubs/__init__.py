"""Clubs, their members, and the accounts that leaders make."""
