"""Who won, according to a file's words and according to its stones."""

import re
from dataclasses import replace

from wuzi.records.phrases import phrase
from wuzi.records.record import Record, Winner, note
from wuzi.records.rule_names import CARO
from wuzi.rules import Board, Color, Rule, winning_line

WINNERS: dict[Color, Winner] = {Color.BLACK: "black", Color.WHITE: "white"}

_WON = r"(?:\+[a-z]*(?:\d+(?:\.\d+)?)?| (?:wins?|won)\b)"
_GAVE_UP = r" (?:resign(?:s|ed)?|loses|lost)\b"
_RESULT_PATTERNS: dict[Winner, str] = {
    "draw": r"(?:[bw]\+)?drawn?\b|jigo|和棋?|平局|(?:1[/⁄]2|0\.5|½) ?[-:–] ?(?:1[/⁄]2|0\.5|½)",
    "black": rf"b(?:lack)?{_WON}|white{_GAVE_UP}|1 ?[-:–] ?0(?!\d)|(?:黑[方棋]?(?:中盘)?|先手)[胜勝]",
    "white": rf"w(?:hite)?{_WON}|black{_GAVE_UP}|0 ?[-:–] ?1(?!\d)|(?:白[方棋]?(?:中盘)?|[后後]手)[胜勝]",
}
# These are results only as the whole of a field. In a list of moves they mean something else.
_LONE_WORDS: dict[str, Winner] = {"0": "draw", "b": "black", "black": "black", "w": "white", "white": "white"}
ANY_RESULT = "|".join(_RESULT_PATTERNS.values())


def winner_named(text: str) -> Winner | None:
    words = text.strip().lower()
    if words in _LONE_WORDS:
        return _LONE_WORDS[words]
    return next((winner for winner, pattern in _RESULT_PATTERNS.items() if re.match(pattern, words)), None)


def five_maker(record: Record) -> Color | None:
    """Who has five on the main line's last board. If both do, who had it first."""
    if record.foreign_rule == CARO:
        return None
    setup = record.setup()
    rule = record.rule or Rule.STANDARD
    board = Board.of(record.size, black=setup.black, white=setup.white)
    fives = [
        color
        for color, points in ((Color.BLACK, setup.black), (Color.WHITE, setup.white))
        if any(winning_line(board, point, color, rule) for point in points)
    ]
    if fives:
        return fives[0] if len(fives) == 1 else None
    for number, (color, point) in enumerate(setup.plies(), 1):
        if point:
            board = board.place(point, color)
            # Where no rule is stated, six in a row won only if the game stopped there.
            if record.rule is None and number == len(setup.moves):
                rule = Rule.FREESTYLE
            if winning_line(board, point, color, rule):
                return color
    return None


def five_maker_without_rule(record: Record) -> Color | None:
    """What a reader will conclude from a format that does not hold the rule."""
    return five_maker(replace(record, rule=None, foreign_rule=""))


def with_result_from_board(record: Record) -> Record:
    """Fills in what a five on the board says about the result."""
    maker = five_maker(record)
    if maker is None or (record.winner is None and record.reason):
        return record
    if record.winner in (None, maker):
        # Some programs write every win as a resignation.
        reason = "five" if record.reason in (None, "resignation") else record.reason
        return replace(record, winner=WINNERS[maker], reason=reason)
    if record.rule is None and five_maker(replace(record, rule=Rule.STANDARD)) is None:
        return record
    doubt = note("result_doubtful", phrase("five_disagrees", color=maker.title()))
    return replace(record, notes=(*record.notes, doubt))
