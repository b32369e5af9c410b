"""SGF: its syntax, what its properties mean, and writing it."""

from wuzi.records.formats.sgf.reader import read
from wuzi.records.formats.sgf.syntax import GAME_START as START
from wuzi.records.formats.sgf.writer import write

__all__ = ["START", "read", "write"]
