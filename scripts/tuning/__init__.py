"""The steps of scripts/tune.py."""
