"""Splits SGF into games, nodes and properties, without recursion."""

import re
from functools import lru_cache
from typing import NamedTuple

from wuzi.records.errors import RecordError, damaged, quoted, too_large
from wuzi.records.phrases import phrase
from wuzi.records.size_limits import MAX_ITEMS, MAX_TREE_BYTES, MAX_TREE_DEPTH
from wuzi.records.text import LineCounter

Properties = dict[str, list[str]]

GAME_START = re.compile(r"\(\s*(?:;|(?:GM|FF|SZ|CA|AP)\[)", re.IGNORECASE)

# Limiting the escapes in a value limits the memory that the regular expression takes.
_VALUE = r"\[([^\\\]]*(?:\\.[^\\\]]*){0,200000})\]"
# Most nodes are a move and nothing else, so that is one token.
_TOKEN = re.compile(
    rf"\s*(?:;([BW])\[([a-z]{{2}})\]|([;()])|([A-Za-z0-9]{{1,40}})\s*{_VALUE}|{_VALUE}|(\S|\Z))", re.DOTALL
)
_MOVE_NODE, _MARK, _PROPERTY, _FURTHER_VALUE = 2, 3, 5, 6
_LABELS = frozenset(("LB", "TR", "SQ", "CR", "MA"))
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_STRAY_MOVE = re.compile(r"\b[BW]\[[a-z]{2}\]|\A\s*\)", re.IGNORECASE)


class RawNode(NamedTuple):
    """A node with at most one move, as `B` or `W` and its value. The root has none, and its parent is -1."""

    parent: int
    offset: int
    color: str
    point: str
    properties: Properties


class Game(NamedTuple):
    """`end` is the offset after it. `forks` are the parents of the variations that are still open."""

    nodes: list[RawNode]
    end: int
    forks: list[int]


class PastLimit(RecordError):
    """The game is too large to be held as objects."""


def next_game(text: str, end: int, lines: LineCounter) -> re.Match[str] | None:
    """The start of the game after the one that has ended."""
    start = GAME_START.search(text, end)
    # Other text, such as a mail, may surround a game. But moves after it mean that a parenthesis closed it
    # too soon.
    if stray := _STRAY_MOVE.search(text[end : start.start() if start else None]):
        raise damaged(phrase("sgf_closed_early"), lines.at(end + stray.end()))
    return start


def game_at(text: str, start: int, lines: LineCounter, *, only_main_line: bool = False) -> Game:
    """The main line ends before the first closing parenthesis."""
    nodes, forks = list[RawNode](), list[int]()
    tip, name, is_open, labels = -1, "", False, 0
    end = start + MAX_TREE_BYTES
    for count, token in enumerate(_TOKEN.finditer(text, start, end)):
        kind = token.lastindex
        if kind == _MOVE_NODE and nodes:
            nodes.append(RawNode(tip, token.end(), token[1], token[2], {}))
            tip, name, is_open = len(nodes) - 1, token[1], True
        elif kind == _MARK and token[3] != ";":
            name, is_open = "", False
            if token[3] == "(":
                forks.append(tip)
                if len(forks) > MAX_TREE_DEPTH:
                    raise too_large(phrase("limit_nesting", most=MAX_TREE_DEPTH), lines.at(token.end()))
            elif only_main_line:
                return Game(nodes, token.start(_MARK), forks)
            else:
                tip = max(0, forks.pop())
                if not forks:
                    return Game(nodes, token.end(), forks)
        elif kind in (_MARK, _MOVE_NODE, _PROPERTY) or (kind == _FURTHER_VALUE and name):
            if kind == _MARK or not is_open:
                nodes.append(RawNode(tip, token.end(), "", "", {}))
                tip, name, is_open = len(nodes) - 1, "", True
            if kind == _MARK:
                continue
            name = _identifier(token[1] or token[4] or name)
            value = unescaped(token[kind])
            if name not in ("B", "W"):
                nodes[tip].properties.setdefault(name, []).append(value)
                labels += name in _LABELS
            elif tip and not nodes[tip].color:
                nodes[tip] = nodes[tip]._replace(color=name, point=value)
            else:
                # The root is no move, and some programs leave out the semicolons between moves.
                nodes.append(RawNode(tip, token.end(), name, value, {}))
                tip = len(nodes) - 1
        else:
            raise _unexpected(text, token.start(kind or 0), end, lines)
        if len(nodes) + labels > MAX_ITEMS or count > 4 * MAX_ITEMS:
            raise PastLimit("record_too_large", phrase("limit_items", most=MAX_ITEMS), lines.at(token.end()))
    raise _unexpected(text, len(text), end, lines)


def unescaped(value: str) -> str:
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


@lru_cache(256)
def _identifier(name: str) -> str:
    """Old SGF pads names with small letters, as in `AddBlack`. Elsewhere, case means nothing."""
    capitals = re.sub("[a-z]", "", name)
    return capitals if capitals and len(name) > 2 and not name.upper().startswith("WZ") else name.upper()


def _unexpected(text: str, offset: int, end: int, lines: LineCounter) -> RecordError:
    rest = text[offset : offset + 50]
    is_unclosed = re.match(r"\w*\s*\[", rest)
    if end < len(text) and (is_unclosed or offset > end - 50):
        return PastLimit("record_too_large", phrase("limit_game", bytes=MAX_TREE_BYTES), lines.at(offset))
    return unexpected(text, offset, lines)


def unexpected(text: str, offset: int, lines: LineCounter) -> RecordError:
    if not (rest := text[offset : offset + 50]):
        return damaged(phrase("sgf_unclosed"), lines.at(len(text.rstrip())))
    found = quoted(rest.partition("\n")[0])
    return damaged(phrase("sgf_property", text=found), lines.at(offset))
