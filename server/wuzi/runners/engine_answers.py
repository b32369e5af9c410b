"""What an engine worker does with each question. Importing this loads Numba."""

import gc
import traceback
from collections.abc import Callable
from functools import cache

from wuzi.engine.analyst import Analyst
from wuzi.engine.prover import Interrupted, shared_prover
from wuzi.players import Player, Turn, player_named
from wuzi.puzzles import judge
from wuzi.rules import Board, Color, Rule
from wuzi.runners.channel import Channel
from wuzi.runners.messages import READY, Analyze, Question, Solve, SolveOutcome


def _solve(request: Solve) -> SolveOutcome:
    try:
        with shared_prover().stopped_by(request.stop):
            return SolveOutcome("returned", request.call())
    except Interrupted:
        return SolveOutcome("interrupted")
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")  # a traceback is not pickled
        return SolveOutcome("raised", error)


def warm_up(player: Callable[[str], Player] = player_named) -> None:
    """Compile or load the engine, and build its tables."""
    for rule in Rule:
        player("level:1").play(Turn(board=Board(), color=Color.BLACK, to_move=Color.BLACK, rule=rule))
    judge.warm_up()


def keep_answering(channel: Channel) -> None:
    player, analyst = cache(player_named), cache(Analyst)
    warm_up(player)
    # Otherwise a garbage collection during some move would spend tens of ms on Numba's objects.
    gc.freeze()
    channel.answer(READY)
    while True:
        match channel.take():
            case Analyze(request, stop):
                channel.answer((analyst().analyze(request, stop), stop.is_set()))
            case Solve() as solving:
                channel.answer(_solve(solving))
            case Question(name, method, turn):
                channel.answer(getattr(player(name), method)(turn))
