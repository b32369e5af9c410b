import pytest

from tests.support.table import Table, board, points, refused
from tests.support.walks import TEN, THREE, WALKS, WHITE_WINS, command_for, seat_of, steps_of
from wuzi.rules import (
    Abort,
    Answer,
    Offer,
    Opening,
    Point,
    Presence,
    Rule,
    Settings,
    TimeControl,
    distinct_points,
    next_turn,
    opening_name,
    other,
    replay,
    running_clock,
)
from wuzi.rules.opening_names import OPENING_NAMES, opening_name_of
from wuzi.rules.symmetry import symmetries


def walked(opening, walk, **settings):
    table = Table(opening=Opening(opening), **settings)
    for seat, request in steps_of(walk):
        table.do(seat, command_for(request, table.game.version))
    return table


def undo(table, seat):
    table.do(seat, Offer("undo"))
    table.do(other(seat), Answer("undo", True))


def test_the_walks_cover_every_opening_and_all_40_ways_through_taraguchi():
    assert {opening for opening, *_ in WALKS} == set(Opening) - {Opening.FREE}
    assert len({walk for opening, walk, *_ in WALKS if opening == "taraguchi10"}) == 32 + 8


@pytest.mark.parametrize(("opening", "walk", "black", "mover"), WALKS)
def test_who_acts_whose_clock_runs_and_who_gets_the_win(opening, walk, black, mover):
    table, steps = (
        Table(opening=Opening(opening), rule=Rule.RENJU, clock=TimeControl(100, 7)),
        list(steps_of(walk)),
    )
    free_steps = 2 if opening in ("center", "pro", "long_pro") else 1
    expected = [100_000, 100_000]
    followers = [seat for seat, _ in steps[1:]] + [seat_of(mover)]
    for number, ((seat, request), follower) in enumerate(zip(steps, followers, strict=True)):
        upcoming, command = next_turn(table.game), command_for(request, table.game.version)
        assert (upcoming.seat, running_clock(table.game)) == (seat, seat if number >= free_steps else None)
        assert request["type"] in upcoming.actions
        assert "pass" not in upcoming.actions
        with refused("not_your_turn"):
            table.do(other(seat), command)
        table.wait(1000)
        table.do(seat, command)
        if number >= free_steps:
            expected[seat] += -1000 + 7000 * (follower != seat)
        assert list(table.clocks) == expected

    assert (table.game.black_seat, table.game.to_move, table.game.steps) == (
        seat_of(black),
        seat_of(mover),
        (),
    )
    for seat in 0, 1:
        with pytest.raises(ValueError, match=r"cannot be undone|no move to take back"):
            table.do(seat, Offer("undo"))
    table.play(WHITE_WINS)
    assert table.result == (seat_of(mover), "five")
    assert replay(table.log) == table.game


@pytest.mark.parametrize(
    ("opening", "walk", "step", "code", "message"),
    [
        ("center", "", "A h9", "outside_zone", "Stone 1 must go on the center."),
        ("rif", "A h8", "A j8", "outside_zone", "Stone 2 must go inside the central 3x3 square."),
        ("rif", "A h8, A h9", "A k8", "outside_zone", "Stone 3 must go inside the central 5x5 square."),
        ("pro", "A h8, B a1", "A j10", "outside_zone", "Stone 3 must go outside the central 5x5 square."),
        (
            "long_pro",
            "A h8, B a1",
            "A k11",
            "outside_zone",
            "Stone 3 must go outside the central 7x7 square.",
        ),
        (
            "swap",
            THREE,
            "B a1",
            "wrong_action",
            "You cannot place a stone now. It is your turn to choose a color.",
        ),
        ("swap", "A h8", "A black", "wrong_action", "It is your turn to place a stone."),
        ("swap", THREE, "A black", "not_your_turn", "It is your opponent's turn to choose a color."),
        ("swap2", f"{THREE}, B a1", "B black", "wrong_action", "It is your turn to place a stone."),
        ("free", "A h8", "B black", "wrong_action", "You cannot choose a color now."),
        ("yamaguchi", THREE, "A declare 0", "wrong_count", "Declare from 1 to 20 fifth moves."),
        (
            "soosorv8",
            f"{THREE}, B white, B a1",
            "B declare 9",
            "wrong_count",
            "Declare from 1 to 8 fifth moves.",
        ),
        (
            "rif",
            f"{THREE}, B white, B a1",
            "A propose b1",
            "wrong_count",
            "Propose exactly 2 different points.",
        ),
        ("rif", f"{THREE}, B white, B a1", "A propose b1 b1", "wrong_count", "exactly 2 different"),
        ("rif", f"{THREE}, B white, B a1", "A propose b1 a1", "occupied", "already a stone on a1"),
        ("rif", f"{THREE}, B white, B a1", "A propose b1 z1", "off_board", "off the board"),
        (
            "rif",
            "A h8, A h9, A h10, B white, B h7",
            "A propose g8 i8",
            "symmetric_proposals",
            "g8 and i8 are the same",
        ),
        (
            "rif",
            f"{THREE}, B white, B a1, A propose b1 c1",
            "B select d1",
            "not_proposed",
            "Select one of b1, c1.",
        ),
        (
            "rif",
            f"{THREE}, B white, B a1, A propose b1 c1",
            "B b1",
            "wrong_action",
            "select one of the proposed",
        ),
        (
            "taraguchi10",
            "A h8, B white, B i9, A black, A j7, B white, B k5, A white",
            f"B propose {TEN}",
            "wrong_action",
            "place a stone",
        ),
    ],
)
def test_what_is_refused_says_what_is_expected(opening, walk, step, code, message):
    table, ((seat, request),) = walked(opening, walk), steps_of(step)
    with refused(code) as refusal:
        table.do(seat, command_for(request, table.game.version))
    assert message in str(refusal.value)


def test_next_shows_the_zone_the_count_and_the_proposals():
    assert set(next_turn(walked("rif", "A h8").game).zone) == set(points("g7 h7 i7 g8 i8 g9 h9 i9"))
    assert len(next_turn(walked("pro", "A h8, B a1").game).zone) == 225 - 25 - 1
    declared = f"{THREE}, A declare 3, B white, B a1"
    assert next_turn(walked("yamaguchi", declared).game).count == 3
    assert next_turn(walked("yamaguchi", f"{declared}, A propose b1 c1 d1").game).zone == tuple(
        points("b1 c1 d1")
    )


@pytest.mark.parametrize(
    ("opening", "smallest"),
    [
        ("center", 5),
        ("pro", 7),
        ("long_pro", 9),
        ("rif", 5),
        ("yamaguchi", 7),
        ("soosorv8", 5),
        ("taraguchi10", 9),
    ],
)
def test_an_opening_needs_a_center_and_room(opening, smallest):
    Settings(opening=Opening(opening), size=smallest)
    for size in smallest - 2, 20:
        with refused("invalid_settings"):
            Settings(opening=Opening(opening), size=size)


def test_symmetry_is_of_the_position_about_the_boards_center():
    assert distinct_points(board("h8 h10", "g9 i9"), points("g8 i8 h7")) == points("g8 h7")
    assert distinct_points(board("h8 j10", "i9 g7"), points("h9 i8")) == points("h9")
    assert distinct_points(board("h8 i8", "i9 h9"), points("g8 j8")) == points("g8 j8")


def test_nobody_is_aborted_while_thinking_about_a_swap():
    table = walked("swap2", THREE)
    table.wait(599_000)
    assert table.result is None
    table.wait(4000)
    assert table.result == (0, "timeout")


def test_whoever_laid_out_the_stones_cannot_void_the_game_while_the_other_thinks():
    table = walked("swap2", THREE)
    with refused("too_late_to_abort"):
        table.do(0, Abort())
    table.do(0, Presence(False))
    table.wait(60_000)
    assert table.result == (1, "left")


def test_an_opening_stone_can_be_undone_until_something_is_settled():
    table = walked("swap2", f"{THREE}, B a1")
    undo(table, 1)
    assert next_turn(table.game).actions == ("choose_color", "move")
    undo(table, 0)
    assert (table.game.moves, table.game.to_move, next_turn(table.game).actions) == (
        ["h8", "i9"],
        0,
        ("move",),
    )

    table = walked("rif", f"{THREE}, B black, A a1")
    undo(table, 0)
    assert (table.game.moves, table.game.black_seat) == (["h8", "i9", "j7"], 1)
    with refused("opening_is_final"):
        table.do(0, Offer("undo"))


def test_after_a_swap_an_undo_follows_the_seat():
    table = walked("swap", f"{THREE}, B black, A a1, B b1")
    undo(table, 0)
    assert (table.game.moves, table.game.to_move) == (["h8", "i9", "j7"], 0)


def test_all_26_openings_are_named_under_every_symmetry_and_on_other_boards():
    assert opening_name(["h8", "h9", "i9"], 15) == "D4"
    assert opening_name(["h8", "g7", "g9", "a1"], 15) == "I7"
    assert opening_name(["j10", "k11", "h8"], 19) == "I13"
    for moves, name in OPENING_NAMES.items():
        assert {opening_name([str(move(Point.parse(m))) for m in moves], 15) for move in symmetries(15)} == {
            name
        }

    seconds = next_turn(walked("rif", "A h8").game).zone
    starts = [
        ("h8", str(b), str(c)) for b in seconds for c in next_turn(walked("rif", f"A h8, A {b}").game).zone
    ]
    assert {opening_name(start, 15) for start in starts} == {
        f"{kind}{n}" for kind in "DI" for n in range(1, 14)
    }


@pytest.mark.parametrize(
    ("moves", "size"),
    [("h8 h9", 15), ("h8 h10 h9", 15), ("h9 h8 h7", 15), ("h8 h9 h11", 15), ("i9 i10 i11", 16)],
)
def test_other_starts_have_no_name(moves, size):
    assert opening_name(moves.split(), size) is None


@pytest.mark.parametrize(("moves", "size"), [("c3 c4 d4", 5), ("g7 g8 h8", 13)])
def test_a_game_on_a_small_board_has_no_named_opening(moves, size):
    assert opening_name(moves.split(), size) == "D4"
    assert opening_name_of(moves.split(), size, None) is None
