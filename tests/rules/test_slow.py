"""Games with days for each move."""

from dataclasses import replace

import pytest

from tests.support.table import Table, refused
from wuzi import records
from wuzi.records.game_log import record_of
from wuzi.rules import (
    Abort,
    Answer,
    DaysPerMove,
    Offer,
    Opening,
    Policy,
    Presence,
    Resume,
    Settings,
    countdowns,
    deadline,
    running_clock,
    start,
)

DAY = 86_400_000
SLOW = DaysPerMove(2)


def test_the_three_paces_and_the_range_of_days():
    assert [Settings().pace, Settings(clock=SLOW).pace, Settings(clock=None).pace] == [
        "live",
        "slow",
        "untimed",
    ]
    assert (DaysPerMove(14).initial, DaysPerMove(1).increment) == (14 * 86_400, 0)
    for days in 0, 15:
        with refused("invalid_settings"):
            DaysPerMove(days)


def test_every_turn_has_all_its_days_and_being_away_costs_nothing():
    table = Table(clock=SLOW)
    assert (running_clock(table.game), countdowns(table.game)) == (0, [])
    table.play("h8 a1 i8", thinking=2 * DAY - 1, lag=1500)
    assert table.do(1, Presence(False)) == ()
    assert (table.clocks, deadline(table.game)) == ((2 * DAY, 2 * DAY), table.now + 2 * DAY)
    table.wait(2 * DAY - 1)
    assert (table.result, table.clocks) == (None, (2 * DAY, 1))
    table.wait(1)
    assert table.result == (0, "timeout")


@pytest.mark.parametrize(
    ("opening", "moves", "late"),
    [(Opening.FREE, "", 0), (Opening.FREE, "h8", 1), (Opening.SWAP2, "h8 h9 j10", 1)],
)
def test_whoever_never_acts_does_not_lose(opening, moves, late):
    table = Table(moves, clock=SLOW, opening=opening, rated=True)
    assert table.game.can_abort
    table.wait(2 * DAY)
    assert (table.result, table.log[-1].aborted_by) == ((None, "aborted"), late)


def test_the_steps_of_one_turn_share_its_days():
    table = Table(clock=SLOW, opening=Opening.SWAP2)
    due = deadline(table.game)
    table.play("h8 h9", thinking=DAY // 2)
    assert deadline(table.game) == due
    table.play("j10", thinking=DAY // 2)
    assert (table.game.to_move, deadline(table.game)) == (1, table.now + 2 * DAY)


@pytest.mark.parametrize(
    ("moves", "result", "absent"), [("", (None, "aborted"), (0,)), ("h8", (1, "timeout"), ())]
)
def test_a_game_that_must_be_attended_waits_its_days_too(moves, result, absent):
    table = Table(clock=SLOW, opening=Opening.SWAP2)
    table.game = start(replace(table.log[0], policy=Policy(must_attend=True, may_abort=False)))
    table.play(moves)
    table.wait(2 * DAY - 1)
    assert (table.result, table.game.is_live, table.do(0, Presence(False))) == (None, False, ())
    table.wait(1)
    assert (table.result, table.log[-1].absent) == (result, absent)


def test_offers_leave_the_deadline_and_an_undo_or_an_outage_moves_it():
    table = Table(clock=SLOW)
    table.now += DAY
    table.do(None, Resume(table.now - 1000))
    assert deadline(table.game) == table.now + DAY + 1000
    table.play("h8 a1 i8")
    with refused("too_late_to_abort"):
        table.do(1, Abort())
    due = deadline(table.game)
    table.now += DAY
    table.do(1, Offer("draw"))
    table.do(0, Answer("draw", False))
    table.do(0, Offer("undo"))
    assert deadline(table.game) == due
    table.do(1, Answer("undo", True))
    assert (table.game.to_move, deadline(table.game)) == (0, table.now + 2 * DAY)


def test_sgf_keeps_the_days():
    record = record_of(Table("h8 a1", clock=SLOW).log, ("ada", "bo"))
    data = records.write(record, "sgf").encode()
    assert b"TM[172800]OT[2 days per move]" in data
    assert next(records.read(data)).clock == SLOW
