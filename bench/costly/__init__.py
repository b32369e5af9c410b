"""The parts of costliest.py."""
