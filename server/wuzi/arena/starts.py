"""A file of openings: one position to a line, as moves or as Piskvork's offsets from the center."""

import re
from pathlib import Path

from wuzi import rules
from wuzi.records import RecordError
from wuzi.records.decoding import decode, encoding_of_file
from wuzi.records.errors import quoted
from wuzi.records.score_sheet import parse_moves
from wuzi.records.text import filled_lines
from wuzi.records.typed_moves import normalized
from wuzi.rules import Move, Point, Rule, Settings, Setup, Started

_MAX_BYTES = 16 << 20
# Only brackets around a pair are dropped. Around one number they are a spreadsheet's minus sign, which must
# be refused and not misread.
_PAIR = re.compile(r"\((\s*[-+]?[0-9]+[\s,;]+[-+]?[0-9]+\s*)\)")
_SEPARATORS = re.compile(r"""[\s,;|"'\[\]]+""")
# A spreadsheet's error, such as #N/A, does not begin a comment, or it would hide the rest of its row.
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*")


def read_starts(path: Path, rule: Rule, size: int) -> list[Setup]:
    """Raises ValueError, which names the file and the line."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > _MAX_BYTES:
        raise ValueError(f"{path} is too large for a file of openings. The limit is {_MAX_BYTES >> 20} MB.")
    starts, settings = [], Settings(rule=rule, size=size, clock=None)
    for number, line in filled_lines(decode(data, encoding_of_file(data).name)):
        try:
            if moves := _moves(_COMMENT.sub("", normalized(line), count=1), size):
                starts.append(_played(moves, settings))
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    if not starts:
        raise ValueError(f"{path} has no openings. Write one to a line, like h8 i9 j7.")
    return starts


def _moves(line: str, size: int) -> list[Point | None]:
    if not any(map(str.isalpha, line)):
        return list(_offsets(line, size))
    try:
        return parse_moves(line)
    except RecordError as error:
        raise ValueError(f"{error.cause} A line that is not an opening must begin with #.") from None


def _offsets(line: str, size: int) -> list[Point]:
    words = _SEPARATORS.sub(" ", _PAIR.sub(r" \1 ", re.sub("[\u2212\u2013]", "-", line))).split()
    for word in words:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", word):
            raise ValueError(f"{quoted(word)} is not a whole number. Write offsets like 0,0, 1,-1.")
    if len(words) % 2:
        raise ValueError("Offsets come in pairs, like 0,0, 1,-1, and a number is missing or left over.")
    points = []
    for across, down in zip(map(int, words[::2]), map(int, words[1::2]), strict=True):
        points.append(Point(size // 2 + across, size - 1 - size // 2 - down))
        if points[-1] not in rules.Board(size):
            raise ValueError(f"{across},{down} from the center is off a {size}x{size} board.")
    return points


def _played(moves: list[Point | None], settings: Settings) -> Setup:
    game = rules.start(Started(at=0, settings=settings, solo=True))
    for point in moves:
        for event in rules.decide(game, game.to_move, Move(game.version, point), 0):
            game = rules.apply(game, event)
        if game.result:
            raise ValueError(f"The game is already over after {point or 'the pass'}.")
    return game.as_setup()
