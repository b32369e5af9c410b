"""Random commands, legal or not, against what must hold in every game."""

import contextlib
import random
from collections import Counter
from itertools import pairwise
from typing import get_args

import pytest

from tests.support.table import Table
from wuzi.rules import (
    Abort,
    Answer,
    ChooseColor,
    ClaimFailed,
    ClaimFoul,
    Color,
    Declare,
    Ended,
    Move,
    Offer,
    Opening,
    Point,
    Presence,
    Propose,
    Reason,
    Refusal,
    Resign,
    Resume,
    Rule,
    Select,
    Tick,
    TimeControl,
    Undone,
    clocks_at,
    next_turn,
    replay,
)
from wuzi.rules.events import Acted


def random_command(chance, table):
    game = table.game
    seat, kind = chance.randrange(2), chance.choice(["undo"] * 20 + ["draw"])
    anywhere = Point(chance.randint(0, game.board.size), chance.randint(0, game.board.size))
    upcoming, empty = next_turn(game), game.board.empty_points() or [anywhere]
    allowed, count = (upcoming.zone or empty, upcoming.count or 1) if upcoming else (empty, 1)
    weighted = {
        (game.to_move, ChooseColor(game.version, chance.choice(list(Color)))): 60,
        (game.to_move, Declare(game.version, chance.randrange(4))): 60,
        (game.to_move, Propose(game.version, tuple(chance.sample(empty, min(count, len(empty)))))): 60,
        (game.to_move, Select(game.version, chance.choice(allowed))): 60,
        (game.to_move, ClaimFoul(game.version)): 20,
        (game.to_move, Move(game.version, chance.choice(allowed))): 300,
        (seat, Move(game.version - chance.randrange(3), anywhere)): 40,
        (game.to_move, Move(game.version, None)): 20,
        (seat, Offer(kind)): 150,
        (seat, Answer(kind, chance.random() < 0.8)): 200,
        (seat, Presence(chance.random() < 0.5)): 20,
        (None, Tick()): 20,
        (None, Resume(table.now - chance.randrange(20_000))): 10,
        (seat, Resign()): 1,
        (seat, Abort()): 1,
    }
    return chance.choices(list(weighted), list(weighted.values()))[0]


def random_game(seed):
    """A game played well past its end, and its state after every accepted command."""
    chance = random.Random(seed)
    rule, opening = chance.choice(list(Rule)), chance.choice([Opening.FREE] * 9 + list(Opening))
    table = Table(
        rule=rule,
        opening=opening,
        fouls=chance.choice(["refuse", "lose", "claim"]) if rule.has_fouls(Color.BLACK) else "refuse",
        size=chance.choice([5, 6, 7, 9]) if opening is Opening.FREE else 9,
        clock=chance.choice([None, TimeControl(30, 3), TimeControl(60), TimeControl(600, 10)]),
        solo=chance.random() < 0.2,
    )
    states, commands_after_the_end = [table.game], 0
    while commands_after_the_end < 20:
        table.now += chance.choices([0, 300, 2000, 70_000], [60, 60, 60, 1])[0]
        with contextlib.suppress(Refusal):
            if table.do(*random_command(chance, table), lag=chance.choice([0, 50, 5000])):
                states.append(table.game)
        commands_after_the_end += table.game.result is not None
    return table.log, states


@pytest.fixture(scope="module")
def games():
    return [random_game(seed) for seed in range(500)]


def test_the_random_games_reach_every_ending_and_many_undos(games):
    assert {log[-1].result.reason for log, _ in games} == set(get_args(Reason))
    assert Counter(event.kind for log, _ in games for event in log)["undone"] > 500


def test_replaying_the_events_gives_the_same_game(games):
    for log, states in games:
        assert states[-1].seq == len(log)
        for state in states[::7] + states[-1:]:
            assert replay(log[: state.seq]) == state


def test_there_is_exactly_one_result_and_it_comes_last(games):
    for log, _ in games:
        assert [event for event in log if isinstance(event, Ended)] == [log[-1]]


def test_no_undo_leaves_a_clock_above_what_it_showed_in_that_position(games):
    for log, states in games:
        shown = {}
        for before, state in pairwise(states):
            event = log[before.seq]
            position, clocks = (tuple(state.moves), state.steps), clocks_at(state, event.at)
            shown.setdefault(((), states[0].steps), states[0].clocks)
            if isinstance(event, ClaimFailed):
                shown[position] = state.clocks
            elif isinstance(event, Undone):
                assert clocks == shown[position]
            elif isinstance(event, Acted):
                shown[position] = clocks
            elif clocks:
                assert all(0 <= now <= then for now, then in zip(clocks, shown[position], strict=True))


def test_no_undo_reaches_into_a_finished_opening(games):
    for _, states in games:
        finished = [
            state for state in states if not state.steps and state.settings.opening is not Opening.FREE
        ]
        for state in finished:
            assert state.moves[: len(finished[0].moves)] == finished[0].moves
            assert state.black_seat == finished[0].black_seat
        assert [state for state in states if finished and state.seq > finished[0].seq and state.steps] == []


def test_the_version_grows_exactly_when_the_position_or_the_turn_changes(games):
    for _, states in games:
        for before, after in pairwise(states):
            changed = (before.moves, next_turn(before)) != (after.moves, next_turn(after))
            assert after.version > before.version if changed else after.version == before.version


def test_the_board_holds_exactly_the_moves_that_stand(games):
    for _, states in games:
        game = states[-1]
        for color, moves in (Color.BLACK, game.moves[::2]), (Color.WHITE, game.moves[1::2]):
            assert {str(point) for point in game.board.stones(color)} == set(moves) - {"pass"}
