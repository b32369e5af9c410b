"""A game from a position goes on with the opening's next step."""

import random
from dataclasses import replace

import pytest

from wuzi import rules
from wuzi.players import RandomPlayer, Turn
from wuzi.records import check, record_of
from wuzi.rules import Color, Opening, Point, Refusal, Rule, Settings, Setup, Started
from wuzi.rules.setup import Decision, OpeningSoFar


def points(text):
    return tuple(map(Point.parse, text.split()))


def started(setup, **settings):
    return Started(at=0, settings=Settings(rule=Rule.RENJU, clock=None, setup=setup, **settings), solo=True)


def resumed(opening, moves, *decisions, **settings):
    setup = Setup(moves=points(moves), opening=OpeningSoFar(opening, decisions))
    return rules.start(started(setup, **settings))


def from_record(record):
    decisions = [
        Decision(after, choice.color, choice.count, choice.points)
        for after, node in enumerate(record.nodes)
        for choice in node.choices
    ]
    return replace(record.setup(), opening=OpeningSoFar(record.opening, tuple(decisions)))


def task(game):
    turn = rules.next_turn(game)
    return game.color_of(turn.seat), turn.color, turn.actions, turn.zone, turn.count, game.laid_out


class Whimsical(RandomPlayer):
    def choose_color(self, turn):
        return self.random.choice([*Color, None] if len(turn.actions) > 1 else list(Color))

    def declare(self, turn):
        return self.random.randint(1, 4)


@pytest.mark.parametrize("opening", Opening)
def test_every_point_of_an_opening_is_resumed_as_it_stood(opening):
    for seed in random.Random(1).sample(range(1000), 6):
        events, player = [started(None, opening=opening)], Whimsical(seed)
        while len((game := rules.replay(events)).plies) < 7:
            again = started(from_record(record_of(events, ("a", "b"))))
            assert task(rules.start(again)) == task(game)
            # The new game's own record can be resumed in turn.
            check(record := record_of([again], ("a", "b")))
            assert task(rules.start(started(from_record(record)))) == task(game)
            events += rules.decide(game, game.to_move, player.act(Turn.of(game, game.to_move, 0)), 0)


def test_decisions_that_a_file_leaves_out_count_as_made():
    game = resumed(Opening.YAMAGUCHI, "h8 h9 j10 g7")
    assert task(game)[:5] == (Color.BLACK, Color.BLACK, ("propose",), None, 2)
    assert not resumed(Opening.RIF, "h8 h9 j10 g7 a1").steps


@pytest.mark.parametrize(
    ("decision", "size", "code"),
    [
        (Decision(4, points=points("h8 a1")), 15, "occupied"),
        (Decision(4, points=points("a1 t19")), 15, "off_board"),
        (Decision(3, count=21), 15, "wrong_count"),
        (Decision(3, count=2), 14, "invalid_settings"),
    ],
)
def test_an_opening_that_cannot_go_on_is_refused(decision, size, code):
    with pytest.raises(Refusal) as caught:
        resumed(Opening.YAMAGUCHI, "h8 h9 j10 g7", decision, size=size)
    assert caught.value.code == code


def test_a_foul_just_before_the_position_can_still_be_claimed():
    game = resumed(Opening.FREE, "h8 h9 g8 g9 i7 f10 i6 j11 i8", fouls="claim")
    (ended,) = rules.decide(game, 1, rules.ClaimFoul(0), 0)
    assert ended.result == rules.Result(1, "foul")
