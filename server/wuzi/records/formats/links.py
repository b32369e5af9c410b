"""Links that carry a game: Wuzi's analysis board and PlayOK's viewer. Nothing is ever fetched."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, unquote

from wuzi.records.errors import RecordError, damaged, quoted, record_or_error
from wuzi.records.phrases import phrase
from wuzi.records.read_options import USUAL_SIZE, ReadOptions, checked_size
from wuzi.records.record import Node, Record
from wuzi.records.score_sheet import ScoreSheet, parse_moves, record_by_seats
from wuzi.records.tree import Tree
from wuzi.records.typed_moves import normalized
from wuzi.rules import Color, Point, Rule

# A link ends at a space, or at the quote or bracket that a message puts around it.
_REST = r"""[^\s#"<>)\]]*"""
START = re.compile(
    rf"""/analysis/?\?(?P<query>{_REST})
    | \A\s*(?:https?://[^\s?]{{1,200}})?/analysis/?\s*\Z
    | [?&]g=(?P<game>[a-z]{{2}})(?:\+|%2B|%20)(?P<moves>{_REST})""",
    re.IGNORECASE | re.VERBOSE,
)
_MORE_MOVES = re.compile(r"\s+(?:\d{0,2}(?:[a-z]\d{1,2}|pass){1,1000}|\d{1,2})(?![\w/:.])", re.IGNORECASE)
_PARAMETERS = "size", "rule", "black", "white", "first", "moves"
_NO_MOVES = phrase("link_empty")


def read(text: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    for link in START.finditer(text):
        if _MORE_MOVES.match(text, link.end()):
            yield damaged(phrase("link_broken"))
        elif link["game"]:
            yield record_or_error(_playok, link["game"].lower(), link["moves"].partition("&")[0], options)
        else:
            query = (link["query"] or "").lower().replace("&amp;", "&").rstrip(".,")
            yield record_or_error(_analysis, dict(parse_qsl(query)), options)


def _playok(game: str, moves: str, options: ReadOptions) -> Record:
    if game != "gm":
        raise RecordError("other_game", phrase("playok_game", text=quoted(game)))
    sheet = ScoreSheet(by_seat=True)
    sheet.add_line(normalized(unquote(moves)), None)
    if not sheet.moves:
        raise RecordError("unknown_format", _NO_MOVES)
    return record_by_seats(sheet, options, None)


def _analysis(query: dict[str, str], options: ReadOptions) -> Record:
    if query and query.keys().isdisjoint(_PARAMETERS):
        raise RecordError("unknown_format", _NO_MOVES)
    stated = query.get("size", str(options.size or USUAL_SIZE))
    if not re.fullmatch("[0-9]{1,9}", stated):
        raise damaged(phrase("link_size", text=quoted(stated)))
    for name, known in ("rule", list(Rule)), ("first", list(Color)):
        if name in query and query[name] not in known:
            raise damaged(phrase("link_value", name=name, text=quoted(query[name]), known=", ".join(known)))
    black, white = (_stones(query.get(color, "")) for color in Color)
    color = Color(query.get("first", "black"))
    tree = Tree(checked_size(int(stated), int(stated)))
    tree.add(Node(black=black, white=white, to_move=color if black or white or "first" in query else None))
    for index, point in enumerate(parse_moves(query.get("moves", ""))):
        tree.add(Node(parent=index, color=color, point=point))
        color = color.opponent
    rule = Rule(query["rule"]) if "rule" in query else None
    return Record(size=tree.size, rule=rule, nodes=tuple(tree.nodes))


def _stones(text: str) -> tuple[Point, ...]:
    points = parse_moves(text)
    if None in points:
        raise damaged(phrase("link_pass"))
    return tuple(filter(None, points))
