"""The people of bench/evening.py, one module for each thing that they do."""
