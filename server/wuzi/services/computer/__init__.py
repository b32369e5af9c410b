"""The computer as an opponent: its levels, external engines, and hints."""
