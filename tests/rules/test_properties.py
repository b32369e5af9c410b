"""Random commands, legal or not, against what must hold in every game.

Hypothesis plays short games, and shrinks one that fails to a few steps. Plain seeded games cost much less
for each command, so they are the ones that go deep and reach the rare endings.
"""

import contextlib
import random
from collections import Counter
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.support.invariants import check_invariants
from tests.support.table import Table
from wuzi.rules import (
    Abort,
    Answer,
    ChooseColor,
    ClaimFoul,
    Color,
    Declare,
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
    next_turn,
)

CLOCKS = [None, TimeControl(30, 3), TimeControl(60), TimeControl(600, 10)]
seats = st.sampled_from([0, 1])
# An index, taken modulo the number of points to choose from.
picks = st.integers(0, 80)
offers = st.sampled_from(["undo", "draw"])
thinking = st.sampled_from([0, 300, 2000])
lags = st.sampled_from([0, 50, 5000])


@st.composite
def tables(draw):
    rule = draw(st.sampled_from(Rule))
    opening = draw(st.just(Opening.FREE) | st.sampled_from(Opening))
    return {
        "rule": rule,
        "opening": opening,
        "fouls": draw(
            st.sampled_from(["refuse", "lose", "claim"] if rule.has_fouls(Color.BLACK) else ["refuse"])
        ),
        "size": draw(st.sampled_from([5, 6, 7, 9] if opening is Opening.FREE else [9])),
        "clock": draw(st.sampled_from(CLOCKS)),
        "solo": draw(st.booleans()),
    }


class Play(RuleBasedStateMachine):
    table = None

    @initialize(options=tables())
    def sit_down(self, options):
        self.table = Table(**options)
        self.states = [self.table.game]

    def send(self, seat, command, lag=0):
        with contextlib.suppress(Refusal):
            if self.table.do(seat, command, lag):
                self.states.append(self.table.game)

    @rule(turns=st.lists(st.tuples(picks, thinking, lags), min_size=1, max_size=8))
    def take_turns(self, turns):
        for pick, thought, lag in turns:
            self.table.now += thought
            self.send(self.table.game.to_move, fitting_command(self.table.game, pick), lag)

    @rule(seat=seats, behind=st.integers(0, 2), x=st.integers(0, 9), y=st.integers(0, 9))
    def move_anywhere(self, seat, behind, x, y):
        self.send(seat, Move(self.table.game.version - behind, Point(x, y)))

    @rule()
    def pass_the_turn(self):
        self.send(self.table.game.to_move, Move(self.table.game.version, None))

    @rule()
    def claim_a_foul(self):
        self.send(self.table.game.to_move, ClaimFoul(self.table.game.version))

    @rule(seat=seats, kind=offers)
    def offer(self, seat, kind):
        self.send(seat, Offer(kind))

    @rule(seat=seats, kind=offers, accept=st.booleans())
    def answer(self, seat, kind, accept):
        self.send(seat, Answer(kind, accept))

    @rule(seat=seats, thought=thinking)
    def take_back(self, seat, thought):
        self.send(seat, Offer("undo"))
        self.table.now += thought
        self.send(1 - seat, Answer("undo", True))

    @rule(seat=seats, present=st.booleans())
    def come_or_go(self, seat, present):
        self.send(seat, Presence(present))

    @rule(pause=st.sampled_from([300, 2000, 10_000, 70_000]))
    def wait(self, pause):
        self.table.now += pause
        self.send(None, Tick())

    @rule(outage=st.integers(0, 20_000))
    def resume(self, outage):
        self.send(None, Resume(self.table.now - outage))

    @precondition(lambda self: len(self.states) > 20)  # or most games would end at once
    @rule(seat=seats, command=st.sampled_from([Resign(), Abort()]))
    def give_up(self, seat, command):
        self.send(seat, command)

    def teardown(self):
        if self.table:
            check_invariants(self.table.log, self.states)


def fitting_command(game, pick):
    """A command of a kind that the game is waiting for."""
    turn, empty = next_turn(game), game.board.empty_points()
    if turn is None or not empty:
        return Move(game.version, None)
    points = list(turn.zone or empty)
    points = points[pick % len(points) :] + points[: pick % len(points)]
    return {
        "move": Move(game.version, points[0]),
        "choose_color": ChooseColor(game.version, Color.BLACK if pick & 2 else Color.WHITE),
        "declare": Declare(game.version, 1 + pick % 3),
        "propose": Propose(game.version, tuple(points[: turn.count])),
        "select": Select(game.version, points[0]),
    }.get(turn.actions[pick % len(turn.actions)], Move(game.version, points[0]))


TestPlay = Play.TestCase
TestPlay.settings = settings(max_examples=60, stateful_step_count=30)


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
        clock=chance.choice(CLOCKS),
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


@pytest.mark.parametrize("seed", range(500, 540))
def test_a_long_game_keeps_the_invariants(seed):
    check_invariants(*random_game(seed))


@pytest.mark.slow
def test_games_with_every_ending_and_many_undos_keep_the_invariants():
    games = [random_game(seed) for seed in range(500)]
    assert {log[-1].result.reason for log, _ in games} == set(get_args(Reason))
    assert Counter(event.kind for log, _ in games for event in log)["undone"] > 500
    for log, states in games:
        check_invariants(log, states)
