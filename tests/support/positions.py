import random

from tests.support.table import board
from wuzi.engine.terms import Position
from wuzi.players import Turn
from wuzi.rules import Board, Color, Rule, winning_line

# White's four can be blocked only on h8, which is a double-three for Black.
ONLY_BLOCK_IS_A_FOUL = ("f8 g8 h9 h10 c3", "d4 e5 f6 g7 o15")


def position(black="", white="", color=Color.BLACK, rule=Rule.FREESTYLE, size=15):
    return Position(board(black, white, size), color, rule)


def turn_in(position, **fields):
    return Turn(
        board=position.board, color=position.color, to_move=position.color, rule=position.rule, **fields
    )


def crowded(seed, rule, size, share):
    """A random position with no five, and about `share` of its points taken. One color may have far more."""
    chance, stones = random.Random(seed), Board(size)
    blackness = chance.choice([0.25, 0.5, 0.75])
    for point in chance.sample(stones.empty_points(), int(size * size * share)):
        first = Color.BLACK if chance.random() < blackness else Color.WHITE
        for color in first, first.opponent:
            if not winning_line(stones, point, color, rule):
                stones = stones.place(point, color)
                break
    return Position(stones, chance.choice(list(Color)), rule)
