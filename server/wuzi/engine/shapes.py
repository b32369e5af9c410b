"""What a stone on an empty cell would make: a shape in each direction, and a threat from all four.

Every table here is derived from the rules. None is tuned.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from wuzi.rules import Color, Rule

# A shape is named for what the row holds once the stone is placed. "Wide" ones can grow in several ways.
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

# A win condition is what the rule asks of one color.
FIVE_OR_MORE, EXACTLY_FIVE, FIVE_WITHOUT_FOUL = range(3)
WIN_CONDITIONS = 3

# A pattern with two threes is only a possible foul, because one of them may turn out not to be a real three.
NO_FOUL, POSSIBLE_FOUL, CERTAIN_FOUL = range(3)

# A pattern is a cell's four shapes, best first. Pattern 0 is four dead rows, and also stands for a cell that
# is taken.
PATTERN_SHAPES = np.array([pattern[::-1] for pattern in combinations_with_replacement(range(SHAPES), 4)])


def win_conditions(rule: Rule) -> tuple[int, int]:
    black, white = (
        FIVE_WITHOUT_FOUL
        if rule.has_fouls(color)
        else FIVE_OR_MORE
        if rule.overline_wins(color)
        else EXACTLY_FIVE
        for color in Color
    )
    return black, white


@cache
def shape_table(rule: Rule) -> np.ndarray:
    """Maps ten neighbors in a row, two bits each, to Black's shape and, four bits higher, White's."""
    table = np.zeros(1 << 20, np.uint8)
    # A neighbor is empty, Black, White or a wall. To one color it is empty (0), own (1) or in the way (2).
    for color, digits in enumerate([(0, 1, 2, 2), (0, 2, 1, 2)]):
        half = sum(np.array(digits)[np.arange(1024) >> 2 * place & 3] * 3**place for place in range(5))
        table |= (
            _row_shapes(win_conditions(rule)[color]).reshape(243, 243)[np.ix_(half, half)].ravel()
            << 4 * color
        )
    return table


@cache
def _row_shapes(condition: int) -> np.ndarray:
    """The shape for every row of ten neighbors, indexed by that row as a number in base 3."""
    rows = np.arange(3**10)
    digits = np.stack([rows // 3**place % 3 for place in range(10)]).astype(np.uint8)
    own = digits == 1
    run = 1 + np.cumprod(own[4::-1], axis=0).sum(axis=0) + np.cumprod(own[5:], axis=0).sum(axis=0)
    shapes = np.zeros(3**10, np.uint8)
    shapes[run > 5] = (FIVE_IN_A_ROW, DEAD, OVERLINE)[condition]
    shapes[run == 5] = FIVE_IN_A_ROW

    # A shape is defined by what one more stone can make of it, so the fullest rows come first.
    stones = own.sum(axis=0)
    for count in range(9, -1, -1):
        group = rows[(stones == count) & (run < 5)]
        # The outermost neighbors can only spoil a five, never be part of one.
        grown = np.stack(
            [np.where(digits[at, group] == 0, shapes[(group + 3**at) % 3**10], DEAD) for at in range(1, 9)]
        )
        ways = np.stack([(grown == shape).sum(axis=0) for shape in range(SHAPES)])
        threes, twos = ways[OPEN_THREE] + ways[WIDE_THREE], ways[OPEN_TWO] + ways[WIDE_TWO]
        cases = {
            TWO_FOURS: (ways[FIVE_IN_A_ROW] > 1) & (run[group] != 4) & (condition == FIVE_WITHOUT_FOUL),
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
        shapes[group] = np.select(list(cases.values()), list(cases), DEAD)
    return shapes


@cache
def pattern_table() -> np.ndarray:
    """Maps four shapes, four bits each and in any order, to their pattern."""
    shifts = 4 * np.arange(4)
    pattern_of_sorted = np.zeros(1 << 16, np.uint16)
    pattern_of_sorted[(PATTERN_SHAPES[:, ::-1] << shifts).sum(axis=1)] = np.arange(len(PATTERN_SHAPES))
    table: np.ndarray = pattern_of_sorted[
        (np.sort(np.arange(1 << 16)[:, None] >> shifts & 15) << shifts).sum(axis=1)
    ]
    return table


def _count(*shapes: int) -> np.ndarray:
    counts: np.ndarray = np.isin(PATTERN_SHAPES, shapes).sum(axis=1)
    return counts


@cache
def foul_table() -> np.ndarray:
    """Whether each pattern is a foul, for a color that has fouls."""
    certain = (_count(OVERLINE, TWO_FOURS) > 0) | (_count(CLOSED_FOUR, STRAIGHT_FOUR) > 1)
    return np.select(
        [_count(FIVE_IN_A_ROW) > 0, certain, _count(OPEN_THREE, WIDE_THREE) > 1],
        [NO_FOUL, CERTAIN_FOUL, POSSIBLE_FOUL],
        NO_FOUL,
    )


@cache
def threat_table(condition: int) -> np.ndarray:
    """The threat that each pattern makes under a win condition."""
    fours, threes = _count(CLOSED_FOUR), _count(OPEN_THREE, WIDE_THREE)
    best, second = PATTERN_SHAPES[:, 0], PATTERN_SHAPES[:, 1]
    cases = [
        (best == FIVE_IN_A_ROW, FIVE),
        ((foul_table() == CERTAIN_FOUL) & (condition == FIVE_WITHOUT_FOUL), NEAR),
        ((_count(STRAIGHT_FOUR) > 0) | (fours > 1), WINNING_FOUR),
        ((fours > 0) & (threes > 0), FOUR_THREE),
        ((fours > 0) & (second >= OPEN_TWO), FOUR_AND_MORE),
        (fours > 0, FOUR),
        ((threes > 1) & (condition != FIVE_WITHOUT_FOUL), DOUBLE_THREE),
        (threes > 0, THREE),
        ((best >= OPEN_TWO) | (second >= CLOSED_TWO), NEAR),
    ]
    return np.select([condition for condition, _ in cases], [threat for _, threat in cases], 0)


def counted_patterns() -> np.ndarray:
    """Which patterns the network counts. Leaving out cells far from any stone makes it fit any board."""
    counted: np.ndarray = PATTERN_SHAPES[:, 0] > OPEN_ONE
    return counted
