"""Wins by fours. Every reply is forced, so one line is a whole proof."""

from collections.abc import Sequence

from wuzi.rules import Point

from .position import Position, Unsound


def check_line(position: Position, line: Sequence[Point]) -> None:
    """The line must be legal, keep the defender from any choice, and end with the attacker's five."""
    attacker = position.to_move
    if len(line) % 2 == 0:
        raise Unsound("the line does not end with the attacker's move")
    for four, reply in zip(line[::2], line[1::2], strict=False):
        if not position.is_legal(four):
            raise Unsound(f"{four} is not legal")
        position = position.after(four)
        fives = position.fives(attacker)
        if not fives:
            raise Unsound(f"{four} is not a four")
        if position.fives(attacker.opponent):
            raise Unsound(f"after {four} the defender makes five")
        if not position.is_legal(reply):
            raise Unsound(f"the reply {reply} is not legal")
        if reply not in fives and any(map(position.is_legal, fives)):
            raise Unsound(f"the reply {reply} does not block {four}")
        position = position.after(reply)
    if line[-1] not in position.fives(attacker):
        raise Unsound(f"{line[-1]} is not a five")


def wins_with(position: Position, fours: Sequence[Point]) -> bool:
    """Whether these moves, each a four, win in this order."""
    attacker = position.to_move
    if position.fives(attacker):
        return True
    for four in fours:
        if not position.is_legal(four):
            return False
        position = position.after(four)
        fives = position.fives(attacker)
        if not fives or position.fives(attacker.opponent):
            return False
        if len(fives) > 1 or not position.is_legal(fives[0]):
            return True
        position = position.after(fives[0])
    return False


def find_win(position: Position, failed: set[Position] | None = None) -> tuple[Point, ...] | None:
    """The attacker's fours in some win, if there is one. Every order is tried."""
    attacker = position.to_move
    failed = set() if failed is None else failed
    if position.fives(attacker):
        return ()
    if position in failed:
        return None
    for four in position.fours():
        after = position.after(four)
        if after.fives(attacker.opponent):
            continue
        block, *more = after.fives(attacker)
        if more or not after.is_legal(block):
            return (four,)
        if (rest := find_win(after.after(block), failed)) is not None:
            return (four, *rest)
    failed.add(position)
    return None
