"""The decisions of an opening, other than placing a stone."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from wuzi.rules import clocks, openings
from wuzi.rules.board import Color
from wuzi.rules.commands import Choice, ChooseColor, Declare, Propose, Select
from wuzi.rules.events import ColorChosen, Declared, Event, Proposed, Seat, Selected, other
from wuzi.rules.game import Game, following_seat
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal
from wuzi.rules.symmetry import first_twins
from wuzi.rules.turns import check_turn


def choose(game: Game, seat: Seat, choice: Choice, now: int, lag: int) -> Event:
    check_turn(game, seat, choice.version, choice.action)
    step, black_seat = openings.choices(game.steps)[choice.action][0], game.black_seat
    event: Callable[..., Event]
    match choice:
        case ChooseColor(color=color):
            black_seat = seat if color is Color.BLACK else other(seat)
            event = partial(ColorChosen, color=color)
        case Declare(count=count):
            if not 1 <= count <= (step.number or 0):
                raise Refusal("wrong_count", f"Declare from 1 to {step.number} fifth moves.")
            event = partial(Declared, count=count)
        case Propose(points=points):
            _check_proposals(game, points, step.number or game.declared)
            event = partial(Proposed, points=points)
        case Select(point=point):
            if point not in game.proposals:
                raise Refusal("not_proposed", f"Select one of {', '.join(map(str, game.proposals))}.")
            event = partial(Selected, point=point, color=game.stone_color)
        case _:
            assert_never(choice)
    hands_over = following_seat(game, choice.action, black_seat) != seat
    times, quota = clocks.after_action(game, now, lag, hands_over=hands_over)
    return event(at=now, seat=seat, clocks=times, lag_quota=quota)


def _check_proposals(game: Game, points: tuple[Point, ...], count: int | None) -> None:
    if len(points) != count or len(set(points)) != count:
        raise Refusal("wrong_count", f"Propose exactly {count} different points.")
    for point in points:
        game.board.place(point, game.stone_color)
    for point, twin in first_twins(game.board, points).items():
        if point != twin:
            raise Refusal(
                "symmetric_proposals", f"{twin} and {point} are the same move by symmetry. Change one."
            )
