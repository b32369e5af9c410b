"""Internal: what makes a position a puzzle, how answers are judged, and the stock that ships.

`terms` and `stock` are plain Python. Importing a module that solves loads Numba.
"""
