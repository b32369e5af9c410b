"""The program in one of the pool's processes: it answers questions until its input ends."""

import gc
from functools import cache

from wuzi.engine.analyst import Analyst
from wuzi.players import Turn, player_named
from wuzi.rules import Board, Color, Rule
from wuzi.runners.channel import Channel, lower_priority
from wuzi.runners.messages import READY, Question, Study


def main() -> None:
    lower_priority()
    channel = Channel()
    player, analyst = cache(player_named), cache(Analyst)
    for rule in Rule:  # compile or load the engine, and build its tables
        player("level:1").play(Turn(board=Board(), color=Color.BLACK, to_move=Color.BLACK, rule=rule))
    gc.freeze()  # or a collection would walk all of Numba, for tens of milliseconds, in some move
    channel.answer(READY)
    while True:
        match channel.take():
            case Study(probe, stop):
                channel.answer((analyst().study(probe, stop), stop.is_set()))
            case Question(name, method, turn):
                channel.answer(getattr(player(name), method)(turn))


if __name__ == "__main__":
    main()
