import pytest

from tests.support.table import Table, board, points, refused
from wuzi.rules import Answer, Color, Move, Offer, Opening, Point, Rule, Settings, Setup, next_turn, verdict


def setup(black="", white="", first=Color.BLACK, moves=""):
    plies = tuple(move if move == "pass" else Point.parse(move) for move in moves.split())
    return Setup(tuple(points(black)), tuple(points(white)), first, plies)


@pytest.mark.parametrize(
    ("first", "moves", "color", "seat"),
    [
        ("black", "", "black", 0),
        ("white", "", "white", 1),
        ("white", "a1", "black", 0),
        ("black", "a1", "white", 1),
    ],
)
def test_either_color_may_be_to_move_and_seat_0_holds_black(first, moves, color, seat):
    upcoming = next_turn(Table(setup=setup("h8 h9 h10", "", Color(first), moves)).game)
    assert (upcoming.color, upcoming.seat) == (color, seat)


def test_set_up_stones_count_toward_a_five_and_earlier_moves_stay_in_the_game():
    table = Table("h12", setup=setup("a1", "h8 h9 h10", Color.WHITE, "h11 c3"))
    assert (table.result, table.game.moves) == ((1, "five"), ["h11", "c3", "h12"])
    assert table.game.as_setup() == setup("a1", "h8 h9 h10", Color.WHITE, "h11 c3 h12")


def test_an_undo_goes_back_to_the_position_and_no_further():
    table = Table("j10", setup=setup(moves="h8 i9"))
    table.do(0, Offer("undo"))
    table.do(1, Answer("undo", True))
    assert table.game.moves == ["h8", "i9"]
    for seat in 0, 1:
        with refused("nothing_to_undo"):
            table.do(seat, Offer("undo"))
    with refused("stale_version"):
        table.do(0, Move(-1, Point.parse("h8")))


def test_fouls_and_passes_apply_from_the_first_move():
    table = Table(rule=Rule.RENJU, setup=setup("f8 g8 h9 h10"))
    assert next_turn(table.game).forbidden == tuple(points("h8"))
    table.play("pass pass")
    assert table.result == (None, "passes")


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        ("occupied", {"setup": setup("h8", "h8")}),
        ("occupied", {"setup": setup("h8", moves="h8")}),
        ("off_board", {"setup": setup("k1"), "size": 9}),
        ("position_is_over", {"setup": setup(white="a1 b2 c3 d4 e5")}),
        ("invalid_settings", {"setup": setup("h8"), "rated": True}),
        ("invalid_settings", {"setup": setup("h8"), "opening": Opening.SWAP2}),
    ],
)
def test_a_position_that_cannot_be_played_is_refused(code, settings):
    with refused(code):
        Settings(**settings)


def test_the_verdict_on_a_position_follows_its_rule():
    six = board("a1 b1 c1 d1 e1 f1")
    assert verdict(six, Rule.FREESTYLE).winner is Color.BLACK
    assert verdict(six, Rule.STANDARD) is None
    blocked = board("a1 b3 c5 d2 e4 c3", "a2 b4 c1 d3 e5 b2 d4 a5", size=5)
    assert verdict(blocked, Rule.FREESTYLE).winner is None
