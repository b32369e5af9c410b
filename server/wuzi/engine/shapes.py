"""What a stone on an empty cell would make: a shape in each direction, and a threat from all four.

Every table here is derived from the rules. None is tuned.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from wuzi.rules import Color, Rule

# A shape is named for what the line holds once the stone is placed. "Wide" ones can grow in several ways.
(
    DEAD,
    CLOSED_ONE,
    OPEN_ONE,
    CLOSED_TWO,
    OPEN_TWO,
    WIDE_TWO,
    CLOSED_THREE,
    OPEN_THREE,
    WIDE_THREE,
    CLOSED_FOUR,
    STRAIGHT_FOUR,
    TWO_FOURS,
    OVERLINE,
    FIVE_IN_A_ROW,
) = range(14)
SHAPES = 14

# A threat is one bit, so that a board's threats can be ORed together and still be compared.
NEAR, THREE, DOUBLE_THREE, FOUR, FOUR_AND_MORE, FOUR_THREE, WINNING_FOUR, FIVE = (
    1 << bit for bit in range(8)
)
ANY_FOUR = FOUR | FOUR_AND_MORE | FOUR_THREE | WINNING_FOUR
ANYTHING = 255

# What the rule asks of a color.
FIVE_OR_MORE, EXACTLY_FIVE, FOULED = range(3)
BONDS = 3

# A blend is a cell's four shapes, best first. Blend 0 is four dead lines, which also stands for a stone.
BLEND_SHAPES = np.array([blend[::-1] for blend in combinations_with_replacement(range(SHAPES), 4)])


def bonds(rule: Rule) -> tuple[int, int]:
    black, white = (
        FOULED if rule.has_fouls(color) else FIVE_OR_MORE if rule.overline_wins(color) else EXACTLY_FIVE
        for color in Color
    )
    return black, white


@cache
def shape_table(rule: Rule) -> np.ndarray:
    """From ten neighbors on a line, two bits each, to Black's shape and, four bits up, White's."""
    table = np.zeros(1 << 20, np.uint8)
    # A neighbor is empty, Black, White or a wall. To one color it is empty (0), own (1) or in the way (2).
    for color, digits in enumerate([(0, 1, 2, 2), (0, 2, 1, 2)]):
        half = sum(np.array(digits)[np.arange(1024) >> 2 * place & 3] * 3**place for place in range(5))
        table |= _line_shapes(bonds(rule)[color]).reshape(243, 243)[np.ix_(half, half)].ravel() << 4 * color
    return table


@cache
def _line_shapes(bond: int) -> np.ndarray:
    """The shape for every line of ten neighbors, as a number in base 3."""
    lines = np.arange(3**10)
    digits = np.stack([lines // 3**place % 3 for place in range(10)]).astype(np.uint8)
    own = digits == 1
    run = 1 + np.cumprod(own[4::-1], axis=0).sum(axis=0) + np.cumprod(own[5:], axis=0).sum(axis=0)
    shapes = np.zeros(3**10, np.uint8)
    shapes[run > 5] = (FIVE_IN_A_ROW, DEAD, OVERLINE)[bond]
    shapes[run == 5] = FIVE_IN_A_ROW

    # A shape is defined by what one more stone can make of it, so the fullest lines come first.
    stones = own.sum(axis=0)
    for count in range(9, -1, -1):
        group = lines[(stones == count) & (run < 5)]
        # The outermost neighbors can only spoil a five, never be part of one.
        grown = np.stack(
            [np.where(digits[at, group] == 0, shapes[(group + 3**at) % 3**10], DEAD) for at in range(1, 9)]
        )
        ways = np.stack([(grown == shape).sum(axis=0) for shape in range(SHAPES)])
        threes, twos = ways[OPEN_THREE] + ways[WIDE_THREE], ways[OPEN_TWO] + ways[WIDE_TWO]
        ladder = {
            TWO_FOURS: (ways[FIVE_IN_A_ROW] > 1) & (run[group] != 4) & (bond == FOULED),
            STRAIGHT_FOUR: ways[FIVE_IN_A_ROW] > 1,
            CLOSED_FOUR: ways[FIVE_IN_A_ROW] > 0,
            WIDE_THREE: ways[STRAIGHT_FOUR] > 1,
            OPEN_THREE: ways[STRAIGHT_FOUR] > 0,
            CLOSED_THREE: ways[CLOSED_FOUR] + ways[TWO_FOURS] > 0,
            WIDE_TWO: ways[WIDE_THREE] > 0,
            OPEN_TWO: threes > 0,
            CLOSED_TWO: ways[CLOSED_THREE] > 0,
            OPEN_ONE: twos > 0,
            CLOSED_ONE: ways[CLOSED_TWO] > 0,
        }
        shapes[group] = np.select(list(ladder.values()), list(ladder), DEAD)
    return shapes


@cache
def blend_table() -> np.ndarray:
    """From four shapes, four bits each in any order, to their blend."""
    shifts = 4 * np.arange(4)
    blend_of_sorted = np.zeros(1 << 16, np.uint16)
    blend_of_sorted[(BLEND_SHAPES[:, ::-1] << shifts).sum(axis=1)] = np.arange(len(BLEND_SHAPES))
    table: np.ndarray = blend_of_sorted[
        (np.sort(np.arange(1 << 16)[:, None] >> shifts & 15) << shifts).sum(axis=1)
    ]
    return table


def _count(*shapes: int) -> np.ndarray:
    counts: np.ndarray = np.isin(BLEND_SHAPES, shapes).sum(axis=1)
    return counts


@cache
def suspect_table() -> np.ndarray:
    """For each blend: 2 if it is a foul, 1 if it is one provided that its threes are real, and else 0."""
    certain = (_count(OVERLINE, TWO_FOURS) > 0) | (_count(CLOSED_FOUR, STRAIGHT_FOUR) > 1)
    return np.select([_count(FIVE_IN_A_ROW) > 0, certain, _count(OPEN_THREE, WIDE_THREE) > 1], [0, 2, 1], 0)


@cache
def threat_table(bond: int) -> np.ndarray:
    fours, threes = _count(CLOSED_FOUR), _count(OPEN_THREE, WIDE_THREE)
    best, second = BLEND_SHAPES[:, 0], BLEND_SHAPES[:, 1]
    ladder = [
        (best == FIVE_IN_A_ROW, FIVE),
        ((suspect_table() == 2) & (bond == FOULED), NEAR),
        ((_count(STRAIGHT_FOUR) > 0) | (fours > 1), WINNING_FOUR),
        ((fours > 0) & (threes > 0), FOUR_THREE),
        ((fours > 0) & (second >= OPEN_TWO), FOUR_AND_MORE),
        (fours > 0, FOUR),
        ((threes > 1) & (bond != FOULED), DOUBLE_THREE),
        (threes > 0, THREE),
        ((best >= OPEN_TWO) | (second >= CLOSED_TWO), NEAR),
    ]
    return np.select([condition for condition, _ in ladder], [threat for _, threat in ladder], 0)
