import pytest

from tests.support.table import Table, refused
from wuzi.rules import Abort, Answer, Move, Offer, Point, Rule, TimeControl, other
from wuzi.rules.offers import MAX_UNDOS


def ask(table, seat, kind, accept):
    table.do(seat, Offer(kind))
    table.do(other(seat), Answer(kind, accept))


@pytest.mark.parametrize(
    ("asker", "moves", "clocks"),
    [(0, ["h8", "i9", "j10", "k11"], (59_000, 59_000)), (1, ["h8", "i9", "j10"], (59_000, 60_000))],
)
def test_an_undo_rewinds_to_the_askers_last_move_with_the_clocks_of_that_time(asker, moves, clocks):
    table = Table(clock=TimeControl(60, 2))
    table.play("h8 i9 j10 k11 l12", thinking=3000)
    table.wait(4000)
    ask(table, asker, "undo", True)
    assert (table.game.moves, table.game.to_move, table.clocks) == (moves, asker, clocks)
    assert table.game.board == Table(" ".join(moves)).game.board


def test_an_undo_to_the_start_does_not_make_the_game_abortable_again():
    table = Table("h8 i9")
    ask(table, 0, "undo", True)
    table.wait(40_000)
    assert (table.game.moves, table.clocks, table.result) == ([], (560_000, 600_000), None)
    with refused("too_late_to_abort"):
        table.do(0, Abort())


def test_a_pass_can_be_undone():
    table = Table("h8 i9 j10 pass", rule=Rule.RENJU)
    ask(table, 1, "undo", True)
    assert table.game.moves == ["h8", "i9", "j10"]


def test_only_the_undo_changes_the_version_and_old_moves_go_stale():
    table = Table("h8 i9 j10")
    table.do(0, Offer("undo"))
    assert table.game.version == 3
    table.do(1, Answer("undo", True))
    assert table.game.version == 4
    with refused("stale_version"):
        table.do(0, Move(2, Point.parse("j10")))


def test_there_must_be_a_move_to_undo():
    with refused("nothing_to_undo"):
        Table("h8").do(1, Offer("undo"))


@pytest.mark.parametrize("asker", [0, 1])
def test_any_move_lapses_an_undo_request(asker):
    table = Table("h8 i9")
    table.do(asker, Offer("undo"))
    table.play("j10")
    with refused("no_offer"):
        table.do(other(asker), Answer("undo", True))


@pytest.mark.parametrize("kind", ["undo", "draw"])
def test_nobody_answers_or_repeats_their_own_offer(kind):
    table = Table("h8 i9")
    table.do(0, Offer(kind))
    with refused("no_offer"):
        table.do(0, Answer(kind, True))
    with refused("already_offered"):
        table.do(0, Offer(kind))


@pytest.mark.parametrize("kind", ["undo", "draw"])
def test_offers_cannot_pester(kind):
    table = Table("h8 i9", clock=None)
    ask(table, 0, kind, False)
    table.wait(1_000_000)
    with refused("offer_too_soon"):
        table.do(0, Offer(kind))

    table.play("a1")
    for move, wait in ("a3", 10_000), ("a5", 40_000), ("a7", 90_000):
        ask(table, 0, kind, False)
        table.play(move)
        table.wait(wait - 1)
        with refused("offer_too_soon"):
            table.do(0, Offer(kind))
        table.wait(1)


def test_offers_that_are_ignored_count_as_declined():
    table = Table("h8 i9")
    for move in "a1", "a3":
        table.do(0, Offer("undo"))
        table.play(move)
    with refused("offer_too_soon"):
        table.do(0, Offer("undo"))


def test_a_draw_offer_outlives_ones_own_move_but_not_the_reply():
    table = Table("h8 i9")
    table.do(0, Offer("draw"))
    table.play("j10")
    assert table.game.offers == (("draw", 0),)
    table.play("k11")
    assert table.game.offers == ()


@pytest.mark.parametrize("reply", [Answer("draw", True), Offer("draw")])
def test_a_draw_is_agreed_by_accepting_or_by_offering_too(reply):
    table = Table("h8 i9")
    table.do(0, Offer("draw"))
    table.do(1, reply)
    assert table.result == (None, "agreement")


def test_undos_are_limited_so_that_a_log_is():
    table = Table("h8", solo=True)
    for _ in range(MAX_UNDOS):
        ask(table, 0, "undo", True)
        table.play("h8")
    with refused("too_many_undos"):
        table.do(0, Offer("undo"))
