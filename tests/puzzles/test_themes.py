import pytest

from wuzi.puzzles.terms import Theme
from wuzi.puzzles.themes import themes_of_defense, themes_of_win
from wuzi.rules import Board, Color, Point, Rule


def points(text):
    return [Point.parse(name) for name in text.split()]


@pytest.mark.parametrize(
    ("rule", "color", "black", "white", "line", "themes"),
    [
        ("freestyle", "black", "f8 g8 h8", "", "i8 j8 e8", "straight_four"),
        ("freestyle", "black", "e8 f8 g8 h9 h10", "d8", "h8 i8 h11 h12 h7", "four_three"),
        ("freestyle", "black", "f8 g8 h9 h10", "", "h8 i8 h11 h12 h7", "double_three"),
        ("freestyle", "black", "e8 f8 g8 h9 h10 h11", "d8 h12", "h8 i8 h7", "double_four"),
        ("freestyle", "black", "e8 g8 i8 k8", "", "h8 f8 j8", "double_four"),
        ("renju", "white", "f8 g8 h9 h10 m3", "j6 k5 l4", "i7 a1 h8", "forced_foul"),
        ("renju", "white", "e8 f8 g8 i8 j8 m3", "j6 k5 l4", "i7 a1 h8", "forced_foul overline"),
        (
            "freestyle",
            "black",
            "e8 f8 g8 i4 j9 k9 l9",
            "d8 i5 i6 i7",
            "h8 i8 i9 h9 m9",
            "straight_four counter_four",
        ),
        ("freestyle", "black", "e8 f8 g8 j8", "", "h8 d8 i8", "straight_four overline"),
        # h8 is a double three at first. After i8 it is a four-three.
        ("renju", "black", "f8 g8 h9 h10 i5 i6 i4", "i3", "i8 i7 h8 e8 j8", "four_three escape_foul"),
    ],
)
def test_a_win_has_the_themes_that_the_rules_see(rule, color, black, white, line, themes):
    board = Board.of(15, black=points(black), white=points(white))
    assert themes_of_win(Rule(rule), board, Color(color), points(line)) == set(themes.split())


def test_a_defense_has_the_shape_of_the_longest_win_and_escapes_any_foul():
    wins = [frozenset({Theme.FOUR_THREE, Theme.COUNTER_FOUR}), frozenset({Theme.FORCED_FOUL})]
    assert themes_of_defense(wins) == {Theme.FOUR_THREE, Theme.ESCAPE_FOUL}
    assert themes_of_defense(wins[:1]) == {Theme.FOUR_THREE}
