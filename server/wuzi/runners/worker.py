"""The program in one of the pool's processes: it answers questions until its input ends."""

import gc
from functools import cache

from wuzi.engine.analyst import Analyst
from wuzi.players import Turn, player_named
from wuzi.rules import Board, Color, Rule
from wuzi.runners.channel import Channel, lower_priority
from wuzi.runners.messages import READY, Analyze, Question


def main() -> None:
    lower_priority()
    channel = Channel()
    player, analyst = cache(player_named), cache(Analyst)
    for rule in Rule:  # compile or load the engine, and build its tables
        player("level:1").play(Turn(board=Board(), color=Color.BLACK, to_move=Color.BLACK, rule=rule))
    # Otherwise a garbage collection during some move would spend tens of ms on Numba's objects.
    gc.freeze()
    channel.answer(READY)
    while True:
        match channel.take():
            case Analyze(request, stop):
                channel.answer((analyst().analyze(request, stop), stop.is_set()))
            case Question(name, method, turn):
                channel.answer(getattr(player(name), method)(turn))


if __name__ == "__main__":
    main()
