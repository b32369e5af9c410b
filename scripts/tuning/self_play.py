"""Games of the engine against itself, from random starts.

A move takes about a millisecond, so the whole game is compiled: Python would take as long again.
"""

from typing import Any

import numpy as np
from numba import njit

from wuzi.engine.install import install_rule
from wuzi.engine.kernel import Argument
from wuzi.engine.moves import UNTHREATENED, threat_level_of
from wuzi.engine.position import set_up, threats_of
from wuzi.engine.root import list_root_moves, search_line
from wuzi.engine.shapes import FIVE
from wuzi.engine.state import CELLS, EMPTY, IF_NEAR, MARGIN, WALL, WIDTH, State, aligned_zeros, new_state
from wuzi.engine.terms import MAX_DEPTH, PROVEN, WIN, Handicap
from wuzi.engine.transposition import BUCKET_BYTES
from wuzi.engine.weights import Weights
from wuzi.rules import Rule

from .games import GAME, MOVE, UNSCORED, Games

RULE_SHARES = {Rule.FREESTYLE: 11, Rule.RENJU: 6, Rule.STANDARD: 2, Rule.RENJU_BOTH: 1}
SIZES = (15,) * 8 + (13, 20)
MAX_PLIES = 110
# A game ends when a five is this near, since nothing is left to learn from it.
PLAIN_WIN_PLIES = 7
# A start that the engine thinks is more lopsided than this is drawn again.
MAX_HEAD_START = 350
# Some moves are made worse on purpose, so that training also sees the bad positions that a search must judge.
MISTAKE_RATE, MISTAKE_NOISE = 0.06, 600
# A short search would spend most of its nodes on trying every move once. Under a threat it must, since the
# policy is never trained on moves that ignore one.
ROOT_MOVES = 16


def self_play(tuned: Weights, seed: int | list[int], count: int, nodes: int) -> Games:
    s, table, parts = new_state(), aligned_zeros(1 << 20), []
    s.tt, s.tt_mask = table.ctypes.data, len(table) - BUCKET_BYTES
    s.max_fours, s.root_choice[:] = Handicap().max_fours, IF_NEAR
    rng = np.random.default_rng(seed)
    for rule, share in RULE_SHARES.items():
        install_rule(s, rule)
        tuned.install(s, rule)
        table[:] = s.failed_vcfs[:] = 0
        games = np.zeros(count * share // sum(RULE_SHARES.values()), GAME)
        games["rule"], games["size"] = list(Rule).index(rule), rng.choice(SIZES, len(games))
        moves = np.zeros(MAX_PLIES * len(games), MOVE)
        parts.append(
            Games(games, moves[: _play_all(Argument(s), games, moves, nodes, rng.integers(1 << 32))])
        )
    return Games.joined(parts)


@njit
def clear_board(s: State, size: int) -> None:
    for cell in range(CELLS):
        is_on_board = MARGIN <= cell % WIDTH < MARGIN + size and MARGIN <= cell // WIDTH < MARGIN + size
        s.stones[cell] = EMPTY if is_on_board else WALL
        s.history[0, cell] = s.history[1, cell] = s.countermoves[0, cell] = s.countermoves[1, cell] = 0
    s.turn = s.played[0] = s.played[1] = 0
    s.center = (MARGIN + size // 2) * (WIDTH + 1)
    set_up(s)


@njit
def _play_all(s: State, games: Any, moves: Any, nodes: int, seed: int) -> int:
    np.random.seed(seed)
    count = 0
    for game in games:
        _play(s, game, moves[count:], nodes)
        count += game.length
    return count


@njit
def _play(s: State, game: Any, moves: Any, nodes: int) -> None:
    size = game["size"]
    game.length = _start(s, size, moves)
    while game.length < min(MAX_PLIES, size * size // 2):
        is_mistake, is_forced = np.random.random() < MISTAKE_RATE, threats_of(s, 1 - s.turn) & FIVE
        score = _think(s, 1 if is_mistake else nodes, MISTAKE_NOISE if is_mistake else 0)
        if not s.root_count:
            return
        _make_move(s, moves[game.length], s.root_cells[0], UNSCORED if is_mistake or is_forced else score)
        game.length += 1
        if abs(score) >= WIN - PLAIN_WIN_PLIES:
            return


@njit
def _start(s: State, size: int, moves: Any) -> int:
    """Scatter stones around some point until the position is fair enough, and give their number."""
    while True:
        clear_board(s, size)
        middle = (MARGIN + np.random.randint(2, size - 2)) * WIDTH + MARGIN + np.random.randint(2, size - 2)
        spread, wanted, count = (2, 3, 3, 4)[np.random.randint(4)], np.random.randint(2, 8), 0
        while count < wanted:
            up, across = np.random.randint(-spread, spread + 1), np.random.randint(-spread, spread + 1)
            if s.stones[middle + up * WIDTH + across] == EMPTY:
                _make_move(s, moves[count], middle + up * WIDTH + across, UNSCORED)
                count += 1
        if abs(_think(s, 200, 0)) <= MAX_HEAD_START:
            return count


@njit
def _make_move(s: State, move: Any, cell: int, score: int) -> None:
    move.cell, move.score = cell, score
    s.stones[cell], s.turn = s.turn + 1, 1 - s.turn
    s.played[0], s.played[1] = s.played[1], cell
    set_up(s)


@njit
def _think(s: State, nodes: int, noise: int) -> int:
    """Search about this many nodes. An iteration is cut short only at twice as many, so little is wasted."""
    s.age, s.nodes, s.stopped, s.node_limit = (s.age + 1) & 15, 0, 0, 1 << 62
    for cell in range(CELLS):
        s.root_noise[cell] = np.random.randint(noise) if noise else 0
    list_root_moves(s)
    if threat_level_of(threats_of(s, 1 - s.turn)) == UNTHREATENED:
        s.root_count = min(s.root_count, ROOT_MOVES)
    for depth in range(1, MAX_DEPTH if s.root_count else 0):
        score = search_line(s, depth, 0)
        if s.stopped or 3 * s.nodes > 2 * nodes or abs(score) >= PROVEN or s.root_count == 1:
            break
        s.node_limit = 2 * nodes
    return int(s.root_scores[s.root_cells[0]])
