"""Wuzi (五子): online Gomoku and Renju.

`wuzi.rules` and `wuzi.players` are the public Python API. Every other package is internal.
"""

__version__ = "0.1.0"
