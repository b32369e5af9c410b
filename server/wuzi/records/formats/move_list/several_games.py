"""Finds the games in a text that lists several: a string of moves to a line, or a list from a script."""

import re
from typing import NamedTuple

from wuzi.records.formats.move_list.pasted_text import COMMENT
from wuzi.records.text import NumberedLines
from wuzi.records.typed_moves import points_in

_MOVE = r"(?:[a-z][0-9]{1,2}|pass)"
_ANY_MOVE = re.compile(r"(?<![a-z])[a-z][0-9]", re.IGNORECASE)
_STRING = re.compile(rf"{_MOVE}{{3,2000}}[ ,;]*", re.IGNORECASE)
_ITEM = re.compile(
    rf"""["'“‘]\ ?(?:{_MOVE}[ ,_]{{0,2}}){{2,2000}}["'”’]  # "h8i9j10"
    | \[\ ?(?:(?:["']{_MOVE}["']|{_MOVE})(?:,\ ?|\ |(?=\]))){{2,2000}}\]  # ["h8", "i9", "j10"]""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING_LINES = 5


class Listed(NamedTuple):
    """`heading` is the comments before the first game, which hold for all.

    Games `are_apart` if quotes, brackets or commas part them. Bare lines may instead be one game, wrapped.
    """

    games: NumberedLines
    heading: NumberedLines
    skipped: NumberedLines
    are_apart: bool = False


def listed_games(lines: NumberedLines) -> Listed:
    """It has no games unless every move in the text is in a string or an item."""
    games, heading, skipped = NumberedLines(), NumberedLines(), NumberedLines()
    are_apart = False
    for number, line in lines:
        code = COMMENT.sub("", line).strip()
        if not code:
            if not games and len(heading) < _HEADING_LINES:
                heading.append((number, line))
        elif _STRING.fullmatch(code):
            games.append((number, line))
            are_apart = are_apart or code.endswith((",", ";"))
        elif _ANY_MOVE.search(rest := _ITEM.sub(" ", code)):
            return Listed([], [], [])
        else:
            items = _ITEM.findall(code)
            remarks = " ".join(COMMENT.findall(line)) if len(items) == 1 else ""
            games += [(number, f"{item} {remarks}") for item in items]
            are_apart = are_apart or bool(items)
            if re.search(r"\w", rest):
                skipped.append((number, rest.strip()))
    # One game may be listed turn by turn, with Black's move and White's in each item.
    if not any(len(points_in(game)) > 2 or _STRING.match(game) for _, game in games):
        return Listed([], [], [])
    return Listed(games, heading, skipped, are_apart)
