"""Positions in a game that may make a puzzle. Small searches pick them, and `sifting` has the last word."""

from collections.abc import Iterator
from itertools import accumulate

from puzzle_making.games import SIZE, PlayedGame
from wuzi.engine.prover import Finding, shared_prover
from wuzi.engine.terms import Position
from wuzi.puzzles.moves import is_legal
from wuzi.puzzles.temptations import passed
from wuzi.puzzles.terms import Goal
from wuzi.rules import Board, Color

FIRST_PLY = 9
# How far back from the end of a game wins by threats and defenses are looked for.
LAST_PLIES = 30
FOURS_NODES, THREATS_NODES = 20_000, 40_000
LIKELY_DEFENSES = 12
# Likely defenses are tried in rounds: the nodes for each, and how many may be left for it to go on.
DEFENSE_ROUNDS = (1500, 4), (12_000, 2), (150_000, 1)

_NO = Finding(False)


def finds(game: PlayedGame, goal: Goal) -> Iterator[tuple[int, int]]:
    """After how many plies the goal can be reached, and the plies of that win or threat. The latest first.

    No position has a four on the board, since its move would be forced.
    """
    start = Position(Board(SIZE), Color.BLACK, game.rule)
    positions = list(accumulate(game.moves, Position.after, initial=start))
    first = FIRST_PLY if goal is Goal.FOURS else max(FIRST_PLY, len(game.moves) - LAST_PLIES)
    look = {Goal.FOURS: _win_by_fours, Goal.THREATS: _win_by_threats, Goal.DEFEND: _only_defense}[goal]
    prover, unsettled = shared_prover(), 0
    for ply in range(len(game.moves), first - 1, -1):
        prover.start(positions[ply])
        if prover.fives(own=True) or prover.fives(own=False):
            continue
        found = look(positions[ply])
        if found.wins:
            yield ply, found.plies
        # Searches that run out are the costly ones, and a game that has two will have more.
        unsettled += found.wins is None
        if unsettled == 2:
            return


def _win_by_fours(_position: Position) -> Finding:
    return shared_prover().fours(FOURS_NODES, FOURS_NODES // 4)


def _win_by_threats(position: Position) -> Finding:
    """Only where fours alone do not win."""
    return _attack(position, THREATS_NODES) if shared_prover().fours(FOURS_NODES).wins is False else _NO


def _only_defense(position: Position) -> Finding:
    prover, glance = shared_prover(), DEFENSE_ROUNDS[0][0]
    likely = [point for point in prover.by_promise()[: 2 * LIKELY_DEFENSES] if not prover.is_four(point)]
    if prover.attack(glance).wins or not (threat := _attack(passed(position), glance)).wins:
        return _NO
    left = [point for point in likely[:LIKELY_DEFENSES] if is_legal(position, point)]
    for nodes, most in DEFENSE_ROUNDS:
        outcomes = {}
        for point in left:
            if not (wins := _attack(position.after(point), nodes).wins):
                outcomes[point] = wins
            if len(outcomes) > most or list(outcomes.values()).count(False) > 1:
                return _NO
        left = list(outcomes)
    if not left:
        return _NO
    if outcomes[left[0]] is None:
        return Finding(None)
    return threat if _attack(position, nodes).wins is False else _NO


def _attack(position: Position, nodes: int) -> Finding:
    prover = shared_prover()
    prover.start(position)
    return prover.attack(nodes)
