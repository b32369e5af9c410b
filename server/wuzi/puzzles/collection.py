"""Finds the problems in a file of games or positions, however its author has laid them out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from wuzi.records import Node, Phrase, Record, RecordError, read
from wuzi.rules import Color, Point, Rule, Setup

_SAYS_SIDE = {
    Color.BLACK: re.compile(
        r"黑[棋方]?先|轮到?黑|輪到?黑|black(?:'s turn| to (?:play|move|win)| first)", re.I
    ),
    Color.WHITE: re.compile(
        r"白[棋方]?先|轮到?白|輪到?白|white(?:'s turn| to (?:play|move|win)| first)", re.I
    ),
}
_POINT = re.compile(r"(?<![a-z])[a-z]\d{1,2}(?!\d)", re.I)
_LONGEST_HEADING = 40


@dataclass(frozen=True, slots=True, kw_only=True)
class Found:
    """A position, or with `phrases` a game that could not be read. `rule` is None for one that Wuzi lacks."""

    rule: Rule | None = None
    size: int = 15
    # Points with spaces between. Thousands of `Point`s from a worker would hold the server's event loop.
    black: str = ""
    white: str = ""
    to_move: Color | None = None
    side_guessed: bool = False
    name: str = ""
    comment: str = ""
    phrases: tuple[Phrase, ...] = ()

    def setup(self) -> Setup | None:
        black, white = (tuple(map(Point.parse, own.split())) for own in (self.black, self.white))
        return Setup(black, white, self.to_move) if self.to_move else None


def problems_in(
    content: bytes, *, rule: Rule, skip: int, most: int, max_bytes: int
) -> tuple[list[Found], int]:
    """Up to `most` after the first `skip`, and how many more there are. Raises if no game can be read."""
    games = list[Record | RecordError]()
    try:
        for record in read(content, rule=rule, max_bytes=max_bytes, on_error=games.append, large=False):
            games.append(record)
    except RecordError as error:
        games.append(error)  # a file that breaks off keeps the games before that
    if isinstance(games[0], RecordError) and not any(isinstance(game, Record) for game in games):
        raise games[0]
    places = [(game, index) for game in games for index in _starts(game)]
    found = [_problem(game, index) for game, index in islice(places, skip, skip + most)]
    return found, max(0, len(places) - skip - most)


def _starts(game: Record | RecordError) -> list[int]:
    """The nodes at which problems are posed."""
    if isinstance(game, RecordError):
        return [0]
    nodes, starts = game.nodes, dict[int, None]()
    # For each node, the last one above it that set up stones, and whether a move has been played since.
    above = list[tuple[int | None, bool]]()
    for index, node in enumerate(nodes):
        start, has_moved = (None, False) if node.parent is None else above[node.parent]
        # Stones that are only added in the course of a solution illustrate it.
        if _sets_up(node) and (node.cleared or start is None or not has_moved):
            if start is not None and not has_moved and not node.cleared:
                starts.pop(start, None)  # it was only the first part of this position
            starts[index] = None
            start, has_moved = index, False
        above.append((start, has_moved or bool(node.color)))
    return list(starts) or [_end_of_opening_moves(nodes)]


def _sets_up(node: Node) -> bool:
    return bool(node.black or node.white or node.cleared)


def _end_of_opening_moves(nodes: tuple[Node, ...]) -> int:
    """With no set-up stones: where a comment says whose turn it is, or variations begin, or the moves end."""
    parents = [node.parent for node in nodes]
    forks = {parent for index, parent in enumerate(parents) if parent != index - 1}
    index = 0
    while parents[index + 1 : index + 2] == [index]:
        if index and (index in forks or _side_in(nodes[index].comment)):
            break
        index += 1
    return index


def _problem(game: Record | RecordError, index: int) -> Found:
    if isinstance(game, RecordError):
        return Found(phrases=game.phrases)
    path = _path_to(game.nodes, index)
    start = path[-1]
    if _sets_up(start) and start.color:  # the first move of the solution is written in the same node
        path[-1] = replace(start, color=None, point=None, to_move=start.color)
    line = tuple(replace(node, parent=at - 1 if at else None) for at, node in enumerate(path))
    setup = replace(game, nodes=line).setup()
    after = [] if start.color else list(_until_a_move(game.nodes, index))
    described = [start, *(node for node in after if not node.color)]
    # The root speaks for the problem only if it holds no stones of another.
    if index and not _sets_up(game.nodes[0]):
        described.append(game.nodes[0])
    comment = next(filter(None, map(_comment, described)), "")
    name = _name(described, comment)

    stated = path[-1].to_move or next((node.to_move for node in described if node.to_move), None)
    played = next((node.color for node in after if node.color), None)
    if setup.moves:  # some people place a problem's stones as moves, in any order of colors
        side: Color | None = start.to_move or played or _side_in(start.comment) or setup.to_move
    else:
        side = stated or played or _side_in(f"{name}\n{comment}")
    board = setup.board(game.size)
    black, white = (tuple(board.stones(color)) for color in Color)
    by_count = Color.WHITE if len(black) == len(white) + 1 else Color.BLACK
    return Found(
        rule=game.rule,
        size=game.size,
        black=" ".join(map(str, black)),
        white=" ".join(map(str, white)),
        to_move=side or by_count,
        side_guessed=side is None,
        name=name,
        comment="" if comment == name else comment,
    )


def _path_to(nodes: tuple[Node, ...], index: int) -> list[Node]:
    path = [nodes[index]]
    while (parent := path[-1].parent) is not None:
        path.append(nodes[parent])
    return path[::-1]


def _until_a_move(nodes: tuple[Node, ...], index: int) -> Iterator[Node]:
    """The main line after a node, up to its first move, unless another position is set up before that."""
    for at in range(index + 1, len(nodes)):
        if nodes[at].parent != at - 1 or _sets_up(nodes[at]):
            return
        yield nodes[at]
        if nodes[at].color:
            return


def _comment(node: Node) -> str:
    """A record's comment ends with the file's copyright notice, which says nothing of the problem."""
    notice = "\n".join(text for each in node.properties if each.name == "CP" for text in each.values)
    return node.comment.removesuffix(notice).strip()


def _name(nodes: list[Node], comment: str) -> str:
    """Solvers read it first, so a comment serves only if it begins with a heading that names no point."""
    for node in nodes:
        named = {each.name: each.values[0] for each in node.properties if each.values}
        if name := named.get("GN") or named.get("N"):
            return name
    heading = comment.partition("\n")[0]
    return heading if len(heading) <= _LONGEST_HEADING and not _POINT.search(heading) else ""


def _side_in(text: str) -> Color | None:
    named = [color for color, says in _SAYS_SIDE.items() if says.search(text)]
    return named[0] if len(named) == 1 else None
