"""Wuzi (五子): online Gomoku and Renju.

`wuzi.rules` is the public Python API. Every other package is internal and may change in any release.
"""

__version__ = "0.1.0"
