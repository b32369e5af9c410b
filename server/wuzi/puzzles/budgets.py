"""How much the judge may search, in the solver's nodes. docs/engine.md says how long that takes."""

# To prove a puzzle's own win, and to settle one move.
POSITION = 2_000_000
MOVE = 1_500_000
# All the moves of one line together. After that, only moves of a proof that was already found are settled.
LINE = 3_500_000
# Enough to look a move up in a proof.
LOOK_UP = 2_000
# To shorten a win, so that hints are direct and replies stubborn. It is halved with each move of a line.
POLISH = 120_000
# To find that a four leaves some defense, or none.
FOUR_IN_DEFENSE = 2_000_000
# To try every move of a position that is to have only one defense.
ALL_DEFENSES = 30_000_000
