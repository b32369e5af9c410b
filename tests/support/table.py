"""A game on a table: the state machine, its log, and a clock that the test turns."""

import pytest

from wuzi.rules import Board, Move, Point, Refusal, Settings, Started, Tick, apply, clocks_at, decide, start


def points(text):
    return [Point.parse(word) for word in text.split()]


def board(black="", white="", size=15):
    return Board.of(size, black=points(black), white=points(white))


def refused(code):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code)


class Table:
    def __init__(self, moves="", *, solo=False, **settings):
        self.now = 1_000_000
        self.log = [Started(at=self.now, settings=Settings(**settings), solo=solo)]
        self.game = start(self.log[0])
        self.play(moves)

    def do(self, seat, command, lag=0):
        events = decide(self.game, seat, command, self.now, lag=lag)
        for event in events:
            self.game = apply(self.game, event)
        self.log += events
        return events

    def play(self, moves, *, thinking=0, lag=0):
        for move in moves.split():
            self.now += thinking
            point = None if move == "pass" else Point.parse(move)
            self.do(self.game.to_move, Move(self.game.version, point), lag)

    def wait(self, milliseconds):
        self.now += milliseconds
        self.do(None, Tick())

    @property
    def clocks(self):
        return clocks_at(self.game, self.now)

    @property
    def result(self):
        return self.game.result and (self.game.result.winner, self.game.result.reason)
