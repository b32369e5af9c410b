"""The program in a worker process: it answers questions until its input ends."""

import gc
import os
import pickle
import queue
import sys
import threading
from functools import cache
from typing import BinaryIO

from wuzi.engine.analyst import Analyst
from wuzi.players import Turn, player_named
from wuzi.rules import Board, Color, Rule
from wuzi.runners.messages import READY, Question, Study

_NICENESS = 10


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Whatever a player prints must not end up among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    questions = queue.SimpleQueue[Question | Study]()
    threading.Thread(target=_listen, args=(os.fdopen(os.dup(0), "rb"), questions), daemon=True).start()

    player, analyst = cache(player_named), cache(Analyst)
    for rule in Rule:  # compile or load the engine, and build its tables
        player("level:1").play(Turn(board=Board(), color=Color.BLACK, to_move=Color.BLACK, rule=rule))
    gc.freeze()  # or a collection would walk all of Numba, for tens of milliseconds, in some move
    answer: object = READY
    while True:
        try:
            pickle.dump(answer, answers)
        except BrokenPipeError:
            return
        question = questions.get()
        if isinstance(question, Study):
            answer = analyst().study(question.probe, question.stop), question.stop.is_set()
        else:
            answer = getattr(player(question.player), question.method)(question.turn)


def _listen(source: BinaryIO, questions: queue.SimpleQueue[Question | Study]) -> None:
    latest = None
    try:
        while True:
            message = pickle.load(source)
            if isinstance(message, Question | Study):
                questions.put(latest := message)
            elif latest:
                latest.stop.set()
    finally:
        os._exit(0)  # the parent has gone, perhaps in the middle of a search


if __name__ == "__main__":
    main()
