"""A game as files keep it, whatever their format."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import ClassVar, Literal, cast

from wuzi.records.phrases import Phrase, in_english
from wuzi.rules import Clocks, Color, Opening, Point, Reason, Rule, Seat, Setup
from wuzi.rules.settings import Clock
from wuzi.rules.setup import AS_JSON, FAIL_FAST, MAX_MOVES

Winner = Literal["black", "white", "draw"]
Fouls = Literal["refuse", "lose", "claim"]
NoteCode = Literal[
    "size_assumed",
    "unsupported_rule",
    "may_be_go",
    "last_move_dropped",
    "variation_cut",
    "text_skipped",
    "lines_joined",
    "result_doubtful",
    "option_ignored",
]


@dataclass(frozen=True, slots=True)
class Note:
    """Something that was assumed, dropped or not supported when a file was read.

    `phrases` are the English `message` as keys and values, for translation.
    """

    __pydantic_config__: ClassVar = AS_JSON

    code: NoteCode
    message: str
    phrases: tuple[Phrase, ...] = field(default=(), compare=False)


def note(code: NoteCode, *phrases: Phrase) -> Note:
    return Note(code, in_english(phrases), phrases)


@dataclass(frozen=True, slots=True)
class Choice:
    """A decision in an opening: the `color` taken, the `count` declared, or the `points` proposed."""

    __pydantic_config__: ClassVar = AS_JSON

    seat: Seat
    color: Color | None = None
    count: int | None = None
    points: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Label:
    __pydantic_config__: ClassVar = AS_JSON

    point: Point
    text: str


@dataclass(frozen=True, slots=True)
class Property:
    """An SGF property that Wuzi does not interpret, or could not write again as the file had it."""

    __pydantic_config__: ClassVar = AS_JSON

    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Node:
    """One step from the position of `parent`, which is an index into the record's nodes.

    The points in `cleared` are emptied and the `black` and `white` stones set up. Then `color`, if there is
    one, plays `point`, or passes. `choices` are what was decided after that and before the next stone.
    `spent` is the milliseconds that the move took, and `clocks` what each seat had left after it.
    `to_move` is who plays next, where the file says so. `properties` are kept for writing SGF again.
    """

    __pydantic_config__: ClassVar = AS_JSON

    parent: int | None = None
    color: Color | None = None
    point: Point | None = None
    black: tuple[Point, ...] = ()
    white: tuple[Point, ...] = ()
    cleared: tuple[Point, ...] = ()
    to_move: Color | None = None
    comment: str = ""
    labels: tuple[Label, ...] = ()
    choices: tuple[Choice, ...] = ()
    spent: int | None = None
    clocks: Clocks | None = None
    properties: tuple[Property, ...] = ()

    def __init__(
        self,
        *,
        parent: int | None = None,
        color: Color | None = None,
        point: Point | None = None,
        black: tuple[Point, ...] = (),
        white: tuple[Point, ...] = (),
        cleared: tuple[Point, ...] = (),
        to_move: Color | None = None,
        comment: str = "",
        labels: tuple[Label, ...] = (),
        choices: tuple[Choice, ...] = (),
        spent: int | None = None,
        clocks: Clocks | None = None,
        properties: tuple[Property, ...] = (),
    ) -> None:
        # Each field of a frozen dataclass costs a slow call, and most nodes of a large tree are only a move.
        # Such a node stores three fields, and reads the others from the defaults on the class.
        store = object.__setattr__
        store(self, "parent", parent)
        store(self, "color", color)
        store(self, "point", point)
        rest = black, white, cleared, to_move, comment, labels, choices, spent, clocks, properties
        if rest != _ONLY_A_MOVE:
            store(self, "black", black)
            store(self, "white", white)
            store(self, "cleared", cleared)
            store(self, "to_move", to_move)
            store(self, "comment", comment)
            store(self, "labels", labels)
            store(self, "choices", choices)
            store(self, "spent", spent)
            store(self, "clocks", clocks)
            store(self, "properties", properties)


_ONLY_A_MOVE = tuple(each.default for each in fields(Node)[3:])


class CompactNodes(Sequence[Node]):
    """Stands in for the tuple of a large tree's nodes, and makes each when it is asked for. It is sound."""

    size: int

    @property
    @abstractmethod
    def items(self) -> int:
        """The number of nodes and labels."""

    @abstractmethod
    def main_line(self) -> list[Node]: ...

    def as_nodes(self) -> tuple[Node, ...]:
        """Itself, with the type that a record's `nodes` have in JSON."""
        return cast(tuple[Node, ...], self)


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """`nodes` is the tree of variations, depth first and main line first. Node 0, the root, is no move.

    `rule` is None where the file does not say, or names one that Wuzi lacks: that name is `foreign_rule`.
    `black` and `white` are the players who ended with those colors, and `black_seat` is Black's seat.
    """

    __pydantic_config__: ClassVar = AS_JSON

    size: int = 15
    rule: Rule | None = None
    foreign_rule: str = ""
    opening: Opening = Opening.FREE
    fouls: Fouls = "refuse"
    clock: Clock | None = None
    rated: bool = False
    black: str = ""
    white: str = ""
    black_seat: Seat = 0
    event: str = ""
    date: str = ""
    winner: Winner | None = None
    reason: Reason | None = None
    final_clocks: Clocks | None = None
    nodes: tuple[Node, ...] = field(default=(Node(),), metadata=FAIL_FAST)
    notes: tuple[Note, ...] = ()

    def main_line(self) -> list[Node]:
        """The root, and then the first child at every fork."""
        if isinstance(self.nodes, CompactNodes):
            return self.nodes.main_line()
        line, tip = list[Node](), None
        for index, node in enumerate(self.nodes):
            if node.parent == tip:
                line.append(node)
                tip = index
        return line

    @property
    def moves(self) -> list[str]:
        """The main line's moves. Their colors need not alternate, and set-up stones are not among them."""
        return [str(node.point or "pass") for node in self.main_line() if node.color]

    def setup(self) -> Setup:
        """The position that the main line ends in, with as many of its last moves as alternate."""
        stones, run, to_move = dict[Point, Color](), list[Node](), None
        for node in self.main_line():
            if node.cleared or node.black or node.white:
                run = []
                for point in node.cleared:
                    stones.pop(point, None)
                stones |= dict.fromkeys(node.black, Color.BLACK) | dict.fromkeys(node.white, Color.WHITE)
            if node.color:
                if node.color != to_move:
                    run = []
                run.append(node)
                to_move = node.color.opponent
                if node.point:
                    stones[node.point] = node.color
            if node.to_move and node.to_move != to_move:
                run, to_move = [], node.to_move
        run = run[-MAX_MOVES:]
        played = {node.point for node in run}
        black, white = (
            tuple(point for point in stones if stones[point] == color and point not in played)
            for color in Color
        )
        by_count = Color.WHITE if len(black) == len(white) + 1 else Color.BLACK
        first = (run[0].color if run else to_move) or by_count
        return Setup(black, white, first, tuple(node.point or "pass" for node in run))
