"""Clubs, and classes: clubs whose leaders make the accounts."""
