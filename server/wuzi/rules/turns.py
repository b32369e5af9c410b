"""What the seat to move may do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from wuzi.rules import openings
from wuzi.rules.board import Color
from wuzi.rules.events import Seat
from wuzi.rules.fouls import MAX_TRIAL_STONES, scan_fouls
from wuzi.rules.game import Game
from wuzi.rules.point import Point
from wuzi.rules.refusal import Refusal

MOVES_BEFORE_A_PASS = 3

Action = Literal[openings.OpeningAction, "pass", "claim_foul"]

_TASKS: dict[Action, str] = {
    "move": "place a stone",
    "choose_color": "choose a color",
    "declare": "declare how many fifth moves there will be",
    "propose": "propose fifth moves",
    "select": "select one of the proposed fifth moves",
    "pass": "pass",
    "claim_foul": "claim a foul",
}


@dataclass(frozen=True, slots=True)
class Next:
    """Who acts and how. `color` is that of the next stone, whoever places it.

    `zone` is where that stone may go, or null for anywhere. `count` is the most that may be declared, or the
    number to propose. `forbidden` lists fouls only where they are refused, along with any points that
    are too complex to judge.
    """

    seat: Seat
    color: Color
    actions: tuple[Action, ...]
    zone: tuple[Point, ...] | None
    forbidden: tuple[Point, ...]
    count: int | None


def next_turn(game: Game) -> Next | None:
    return next_turns([game])[0]


def next_turns(states: Sequence[Game]) -> list[Next | None]:
    """The next turn in each of a game's successive states.

    They share one budget for finding fouls, latest first. The states that it does not reach list none, and
    nobody can move in those any more.
    """
    found, work = list[Next | None](), 0
    for game in reversed(states):
        forbidden: tuple[Point, ...] = ()
        if work < MAX_TRIAL_STONES and _shows_fouls(game):
            scan = scan_fouls(game.board, game.stone_color)
            forbidden, work = scan.barred, work + scan.suspects + scan.trial_stones
        found.append(_next(game, forbidden) if game.result is None else None)
    return found[::-1]


def _shows_fouls(game: Game) -> bool:
    settings = game.settings
    return game.result is None and settings.fouls == "refuse" and settings.rule.has_fouls(game.stone_color)


def _next(game: Game, forbidden: tuple[Point, ...]) -> Next:
    color = game.stone_color
    if not game.steps:
        return _after_the_opening(game.to_move, color, actions(game), forbidden)

    # No opening is long enough for a foul.
    now = {action: steps[0] for action, steps in openings.choices(game.steps).items()}
    zone = now["move"].zone if "move" in now else None
    counted = now.get("declare") or now.get("propose")
    allowed = zone.points(game.board) if zone else game.proposals or None
    return Next(
        game.to_move, color, actions(game), allowed, (), counted and (counted.number or game.declared)
    )


@lru_cache(maxsize=256)
def _after_the_opening(
    seat: Seat, color: Color, actions: tuple[Action, ...], forbidden: tuple[Point, ...]
) -> Next:
    """Nearly all turns are one of a handful."""
    return Next(seat, color, actions, None, forbidden, None)


def actions(game: Game) -> tuple[Action, ...]:
    if game.steps:
        return tuple(openings.choices(game.steps))
    found: tuple[Action, ...] = ("move",)
    if game.settings.rule.allows_pass and _moves_so_far(game) >= MOVES_BEFORE_A_PASS:
        found += ("pass",)
    return (*found, "claim_foul") if game.may_claim else found


def _moves_so_far(game: Game) -> int:
    setup = game.settings.setup
    return len(game.plies) + (len(setup.black) + len(setup.white) if setup else 0)


def check_version(game: Game, version: int) -> None:
    if version != game.version:
        raise Refusal("stale_version", f"That was for version {version}; the game is at {game.version}.")


def check_turn(game: Game, seat: Seat, version: int, action: Action) -> None:
    check_version(game, version)
    if seat == game.to_move and action in actions(game):
        return
    tasks = " or ".join(_TASKS[allowed] for allowed in actions(game))
    if seat != game.to_move:
        raise Refusal("not_your_turn", f"It is your opponent's turn to {tasks}.")
    if action == "pass":
        raise Refusal(
            "pass_not_allowed",
            f"Only Renju has passes, and not in the opening or the first {MOVES_BEFORE_A_PASS} moves.",
        )
    raise Refusal("wrong_action", f"You cannot {_TASKS[action]} now. It is your turn to {tasks}.")
