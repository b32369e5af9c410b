"""The independent checks must reject what is unsound, or their confirming the stock would mean nothing."""

import pytest

from scripts.puzzle_checks.fours import check_line, find_win
from scripts.puzzle_checks.full_width import Search
from scripts.puzzle_checks.position import Position, Unsound
from wuzi.rules import Board, Color, Point, Rule


def points(text):
    return [Point.parse(name) for name in text.split()]


def position(black, white, rule=Rule.FREESTYLE, to_move=Color.BLACK):
    return Position(rule, Board.of(15, black=points(black), white=points(white)), to_move)


def no_advice(_position):
    return None


FOUR_THREE = "e8 f8 g8 h9 h10", "d8"
FOUR_THREE_LINE = "h8 i8 h11 h12 h7"


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.STANDARD, Rule.RENJU])
def test_a_four_three_is_confirmed(rule):
    start = position(*FOUR_THREE, rule)
    check_line(start, points(FOUR_THREE_LINE))
    assert find_win(start)[0] == Point.parse("h8")


@pytest.mark.parametrize(
    ("start", "line", "complaint"),
    [
        (position(*FOUR_THREE), "h11 h12 h8 i8 h7", "h11 is not a four"),
        (position(*FOUR_THREE), "h8 a1 i8", "does not block"),
        (position(*FOUR_THREE), "h8 i8 h11", "h11 is not a five"),
        (position(*FOUR_THREE), "h8 i8", "does not end"),
        (position(FOUR_THREE[0], "d8 i5 i6 i7"), FOUR_THREE_LINE, "the defender makes five"),
        (position("e8 f8 g8 h9 h10 h11", "d8 h12", Rule.RENJU), "h8 i8 h7", "h8 is not legal"),
        (position("e8 f8 g8 j8", "", Rule.STANDARD), "h8 d8 i8", "i8 is not a five"),
    ],
)
def test_an_unsound_line_of_fours_is_rejected(start, line, complaint):
    with pytest.raises(Unsound, match=complaint):
        check_line(start, points(line))


def test_a_four_wins_alone_only_where_its_block_is_a_foul():
    stones, line = ("f8 g8 h9 h10 m3", "j6 k5 l4"), points("i7 a1 h8")
    check_line(position(*stones, Rule.RENJU, Color.WHITE), line)
    with pytest.raises(Unsound, match="does not block"):
        check_line(position(*stones, Rule.STANDARD, Color.WHITE), line)


def test_a_double_three_is_confirmed_against_every_reply():
    search = Search(no_advice)
    search.check_win(position("f8 g8 h9 h10", ""), Point.parse("h8"))
    assert search.replies == 15 * 15 - 5


@pytest.mark.parametrize(
    ("start", "move", "complaint"),
    [
        (position("f8 g8 h9", ""), "h8", "no win was shown"),
        (position("f8 g8 h9 h10", ""), "a1", "threatens no win"),
        (position("f8 g8 h9 h10", "", Rule.RENJU), "h8", "no win was shown"),
        # White's own three, far away, is the only answer.
        (position("f8 g8 h9 h10", "b2 c2 d2"), "h8", "no win was shown"),
    ],
)
def test_an_unsound_threat_is_rejected(start, move, complaint):
    with pytest.raises(Unsound, match=complaint):
        Search(no_advice).check_win(start, Point.parse(move))


def test_advice_is_not_believed():
    def first_free(start):
        return start.legal_points()[0]

    with pytest.raises(Unsound, match="threatens no win"):
        Search(first_free).check_win(position("f8 g8 h9", ""), Point.parse("h8"))


@pytest.mark.parametrize(
    ("black", "white", "defense", "complaint"),
    [
        ("f8 g8 h8", "", "e8", "no win was shown"),
        ("f8 g8 h8", "", "a1", "does not hold"),
        ("f8", "", "g8", "no win was shown"),
        ("f8 g8 h8", "b2 c2 d2", "e8", "the defender wins"),
    ],
)
def test_a_defense_that_is_not_the_only_one_or_not_needed_is_rejected(black, white, defense, complaint):
    with pytest.raises(Unsound, match=complaint):
        Search(no_advice).check_defense(position(black, white, to_move=Color.WHITE), Point.parse(defense))
