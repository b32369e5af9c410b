"""The words of a move list: points, passes, move numbers, colors and results."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wuzi.records.other_games import other_game
from wuzi.records.results import ANY_RESULT
from wuzi.rules import Point

_POINT = r"[a-z][0-9]{1,2}(?![0-9])"
_GAP = r"""[\s,;_/|\\.。、·•'"“”‘’`+>→–—()\[\]!?:*=\u200b\ufeff]"""
_TOKEN = re.compile(
    rf"""(?P<result>{ANY_RESULT.replace(" ", "[ ]")})
    | (?P<pass>pass|停一手|虚着|弃权)
    | (?P<point>{_POINT} | [a-z](?:,[ ]?|[ -])[0-9]{{1,2}}(?![0-9.]))
    | (?P<label>(?:black|white|[bw])(?=[ ]?:) | [黑白][方棋]? | [bw](?=[ (\[]{{1,2}}[a-z],?[0-9]))
    | (?P<color>black|white)
    | (?P<slot>--)
    | (?P<number>第?[0-9]{{1,4}}手?)
    | (?P<gap>(?:{_GAP}|-(?!-)){{1,100}}|resign(?:s|ed)?\b|认输)
    | (?P<word>[^\W\d_]{{1,100}}|.)""",
    re.VERBOSE,
)
_LONE_POINT = re.compile(rf"(?<![a-z]){_POINT}")
_CHESS = re.compile(r"(?<!\w)(?:[KQRBN]x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O)(?!\w)")
_CHESS_BY_SQUARES = re.compile(r"\s*(?:1\. ?)?(?:([a-h])2-?\1[34]|g1-?f3) (?:([a-h])7-?\2[56]|g8-?f6)\b")


class Token(NamedTuple):
    kind: str
    text: str


def normalized(text: str) -> str:
    """Full-width characters as plain ones, and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def tokens_of(line: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(line.lower()):
        if match.lastgroup != "gap":
            yield Token(match.lastgroup or "word", match[0])


def points_in(text: str) -> list[Point]:
    return [Point.parse(name) for name in _LONE_POINT.findall(text.lower())]


def refuse_chess(text: str) -> None:
    if len(_CHESS.findall(text)) > 1 or _CHESS_BY_SQUARES.match(text):
        raise other_game("chess")
