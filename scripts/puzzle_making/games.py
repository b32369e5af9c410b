"""Games between the engine's levels, which are weak enough to allow forced wins and to miss them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from wuzi.players import LevelPlayer, Turn
from wuzi.rules import Board, Color, Point, Rule, Setup, winning_line

SIZE = 15
MAX_PLIES = 76
GAMES_PER_BATCH = 100
# Renju comes twice, because only some of its games turn on a foul.
RULES = Rule.FREESTYLE, Rule.RENJU, Rule.STANDARD, Rule.RENJU
LEVELS = 2, 3, 3, 4, 4, 4, 5, 5, 5, 6


class PlayedGame(NamedTuple):
    rule: Rule
    moves: tuple[Point, ...]

    def before(self, ply: int) -> Setup:
        """The position as a puzzle shows it: stones, and the opponent's last move."""
        stones = self.moves[: ply - 1]
        last_mover = Color.BLACK if ply % 2 else Color.WHITE
        return Setup(stones[::2], stones[1::2], last_mover, self.moves[ply - 1 : ply])

    def __str__(self) -> str:
        return " ".join([self.rule, *map(str, self.moves)])

    @classmethod
    def parse(cls, line: str) -> "PlayedGame":
        rule, *moves = line.split()
        return cls(Rule(rule), tuple(map(Point.parse, moves)))


def play_batch(batch: int) -> Iterator[PlayedGame]:
    """A batch's number is its seed, and gives its rule."""
    rng = random.Random(batch)
    players = {level: LevelPlayer(level, rng.getrandbits(32)) for level in sorted(set(LEVELS))}
    for _ in range(GAMES_PER_BATCH):
        # White gets the stronger level, which makes up for Black's first move.
        black, white = sorted(rng.choices(LEVELS, k=2))
        pair = {Color.BLACK: players[black], Color.WHITE: players[white]}
        yield _play(RULES[batch % len(RULES)], _start(rng), pair)


def _start(rng: random.Random) -> list[Point]:
    x, y = (SIZE // 2 + rng.randint(-2, 2) for _ in range(2))
    nearby = [Point(x + across, y + up) for across in range(-2, 3) for up in range(-2, 3)]
    return rng.sample(nearby, rng.randint(3, 5))


def _play(rule: Rule, moves: list[Point], players: dict[Color, LevelPlayer]) -> PlayedGame:
    board = Board.of(SIZE, black=moves[::2], white=moves[1::2])
    while len(moves) < MAX_PLIES:
        color = Color.WHITE if len(moves) % 2 else Color.BLACK
        turn = Turn(board=board, color=color, to_move=color, rule=rule, moves=tuple(moves))
        point = players[color].play(turn)
        if point is None or winning_line(board, point, color, rule):
            break
        moves.append(point)
        board = board.place(point, color)
    return PlayedGame(rule, tuple(moves))
