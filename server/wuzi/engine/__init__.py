"""Internal: the minimax search and its evaluation. docs/engine.md explains how it works.

`wuzi.engine.terms` is plain Python. Importing any other module here loads Numba.
"""
