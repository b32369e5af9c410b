"""Users and their bots: names, passwords and tokens."""
