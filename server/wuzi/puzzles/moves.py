"""What can be said of a move without a search."""

from wuzi.engine.prover import Prover
from wuzi.engine.terms import Position
from wuzi.puzzles.terms import Judgment
from wuzi.rules import Point, Refusal, winning_line
from wuzi.rules.fouls import foul_at


def is_legal(position: Position, point: Point) -> bool:
    """For an empty point. One that is too complex to judge is refused, as in a game."""
    try:
        return not (
            position.rule.has_fouls(position.color) and foul_at(position.board, point, position.color)
        )
    except Refusal:
        return False


def at_sight(prover: Prover, position: Position, point: Point) -> Judgment | None:
    """A five, a foul and a move that lets the opponent make five. The prover must be at the position."""
    if winning_line(position.board, point, position.color, position.rule):
        return Judgment("solved")
    if not is_legal(position, point):
        return Judgment("failed", fault="foul")
    if fives := [five for five in prover.fives(own=False) if five != point]:
        return Judgment("failed", fault="ignores_four", refutation=fives[0])
    return None


def only_block(prover: Prover, position: Position) -> Point | None:
    """The move that stops the four just played, if one does. The prover must be at the position."""
    block, *others = prover.fives(own=False)
    return block if not others and is_legal(position, block) else None


def last_stand(prover: Prover, position: Position) -> Judgment:
    """The answer to a four that cannot be stopped: a block if one is legal, and otherwise any legal move."""
    points = *prover.fives(own=False), *prover.by_promise()
    reply = next((point for point in points if is_legal(position, point)), None)
    return Judgment("solved") if reply is None else Judgment("continue", reply)
