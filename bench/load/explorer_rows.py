"""Random games with the rows that the explorer's indexer would write for them, made a column at a time.

The indexer is too slow for a million at once. tests/explorer/test_bench_rows.py checks that the two agree.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wuzi.rules import Color, Point, Rule, opening_name
from wuzi.rules.position_keys import KEY_MASK, stone_codes, turn_code
from wuzi.rules.symmetry import symmetries
from wuzi.store.explorer.entries import BANDS, user_player
from wuzi.store.explorer.positions import ENDED, RULE_CODES

Array = NDArray[Any]
# The table's name, its columns, and its rows.
Rows = tuple[str, str, Iterable[tuple[object, ...]]]

SIZE, SHORTEST, LONGEST = 15, 9, 39
USERS, FIRST_USER = 2000, 100
# The first user has this many games however large the site is. The second is in every tenth game.
OPPONENTS_GAMES = 500
FIRST_DAY, DAYS = np.datetime64("2020-01-01", "s"), 5 * 365 + 2
POINTS = [Point(x, y) for x in range(SIZE) for y in range(SIZE)]
TURNED = np.array([[POINTS.index(turn(point)) for turn in symmetries(SIZE)] for point in POINTS], np.int16)
_AT_ONCE = 50_000


@dataclass(frozen=True)
class Games:
    """Each array has a row for each game, oldest first. Seat 0 is Black, and a move indexes `POINTS`."""

    moves: Array
    lengths: Array
    is_renju: Array
    results: Array
    users: Array
    ratings: Array
    ends: Array

    @property
    def bands(self) -> Array:
        bands: Array = np.array(BANDS, np.int16)[
            np.searchsorted(BANDS, self.ratings.sum(1) // 2, "right") - 1
        ]
        return bands

    @property
    def days(self) -> Array:
        digits = np.char.replace(np.datetime_as_string(self.ends, "D"), "-", "")
        return digits.astype(np.int32)


def random_games(count: int) -> Games:
    dice = np.random.default_rng(count)
    users = dice.integers(1, USERS // 2, (count, 2)) * 2 + [0, 1]
    users[::10, 0] = 1
    users[1 :: max(10, count // OPPONENTS_GAMES), 1] = 0
    return Games(
        moves=np.concatenate([_moves(dice, min(_AT_ONCE, count - at)) for at in range(0, count, _AT_ONCE)]),
        lengths=dice.integers(SHORTEST, LONGEST + 1, count),
        is_renju=dice.random(count) < 0.8,
        results=dice.choice(3, count, p=[0.5, 0.1, 0.4]).astype(np.int8),
        users=FIRST_USER + dice.permuted(users, axis=1),
        ratings=(dice.normal(1650, 300, (count, 1)) + dice.normal(0, 80, (count, 2))).clip(400).astype(int),
        ends=FIRST_DAY + np.arange(count) * (DAYS * 86_400 // count),
    )


def _moves(dice: np.random.Generator, count: int) -> Array:
    """Each move favors the free points nearest the center. Each game is then turned in a random way."""
    nearest = np.argsort([(x - 7) ** 2 + (y - 7) ** 2 for x, y in POINTS], kind="stable")[:100]
    free, moves = np.ones((count, len(nearest)), np.int8), np.zeros((count, LONGEST), np.int16)
    for ply in range(LONGEST):
        rank = np.minimum(dice.geometric(0.25 if ply else 0.95, count), len(nearest) - LONGEST)
        chosen = (free.cumsum(1, dtype=np.int8) == rank.astype(np.int8)[:, None]).argmax(1)
        free[np.arange(count), chosen], moves[:, ply] = 0, nearest[chosen]
    return TURNED[moves, dice.integers(0, 8, (count, 1))]


def site_rows(games: Games) -> Iterator[Rows]:
    """Users and finished games, without their logs."""
    users = (
        (FIRST_USER + n, f"user{n}", f"user{n}", False, "2020-01-01 00:00:00.000000") for n in range(USERS)
    )
    yield "users", "id, name, name_key, guest, created_at", users
    yield (
        "games",
        "id, rule, size, opening, fouls, rated, clock_initial, clock_increment, "
        "seat0_user_id, seat1_user_id, seat0_rating, seat1_rating, black_seat, "
        "started_at, ended_at, winner, reason, moves, opening_name",
        _summaries(games),
    )


def _summaries(games: Games) -> Iterator[tuple[object, ...]]:
    spelled, name_of = [*map(str, POINTS)], cache(opening_name)
    ends = np.datetime_as_string(games.ends, "us")
    columns = games.moves, games.lengths, games.is_renju, games.results, games.users, games.ratings, ends
    for number, (points, length, is_renju, result, users, ratings, end) in enumerate(_zipped(*columns), 1):
        moves, at = [spelled[point] for point in points[:length]], end.replace("T", " ")
        settings = _rule(is_renju), SIZE, "free", "refuse", True, 600, 0
        ending = (None, "agreement") if result == 1 else (result // 2, "resignation")
        played = " ".join(moves), name_of(tuple(moves[:3]), SIZE)
        yield _id(number), *settings, *users, *ratings, 0, at, at, *ending, *played


def index_rows(games: Games, popular: int) -> Iterator[Rows]:
    bands, days = games.bands, games.days
    numbered = enumerate(_zipped(games.is_renju, bands, days), 1)
    listed = ((n, _id(n), _rule(is_renju), SIZE, band, day) for n, (is_renju, band, day) in numbered)
    yield "explorer_games", "id, game_id, rule, size, band, day", listed

    users, game = games.users.ravel(), np.arange(games.users.size) // 2
    order = np.lexsort((games.is_renju[game], users))
    game = game[order]
    seats = _zipped(users[order], games.is_renju[game], days[game], game + 1, order % 2 == 0, bands[game])
    players = ((user_player(user), _rule(is_renju), SIZE, *rest) for user, is_renju, *rest in seats)
    yield "explorer_players", "player, rule, size, day, game, is_black, band", players

    key, game, ply, move = _positions(games, np.argsort(bands, kind="stable"))
    band, day, result = bands[game], days[game], games.results[game]
    rows = _zipped(key, band, day, game + 1, ply, move, result)
    yield "explorer_positions", "key, band, day, game, ply, move, result", rows

    starts = np.flatnonzero(np.r_[True, key[1:] != key[:-1]])
    sizes = np.diff(np.r_[starts, len(key)])
    counted = np.repeat(sizes > popular, sizes)
    counts = _counts(*(column[counted] for column in (key, band, day, move, result)))
    yield "explorer_counts", "key, min_rating, period, move, black, draws, white", counts
    yield "explorer_backfill", "id, ended_at, game_id, done", [(1, "2025-01-01 00:00:00.000000", "", True)]


def _positions(games: Games, order: Array) -> list[Array]:
    """Keys, games, plies and stored moves, sorted by key and then as the games are in `order`."""
    codes = [np.array([stone_codes(SIZE)[point, color] for point in POINTS], np.uint64) for color in Color]
    turns = [np.uint64(turn_code(SIZE, color)) for color in Color]
    keys, moves = (np.zeros((len(order), LONGEST + 1), kind) for kind in (np.int64, np.int16))
    sums = np.zeros((len(order), 8), np.uint64)
    for ply in range(LONGEST + 1):
        images, points = (sums + turns[ply % 2]) & np.uint64(KEY_MASK), games.moves[order, ply % LONGEST]
        least = images.min(1)
        keys[:, ply] = least
        moves[:, ply] = np.where(images == least[:, None], TURNED[points], len(POINTS)).min(1)
        sums += codes[ply % 2][points]
    keys ^= np.where(games.is_renju[order], RULE_CODES[Rule.RENJU], RULE_CODES[Rule.FREESTYLE])[:, None]
    moves[np.arange(len(order)), games.lengths[order]] = ENDED
    played = np.arange(LONGEST + 1) <= games.lengths[order, None]
    row, plies = np.nonzero(played)
    by_key = np.argsort(keys[played], kind="stable")
    return [column[by_key] for column in (keys[played], order[row], plies.astype(np.int8), moves[played])]


def _counts(key: Array, band: Array, day: Array, move: Array, result: Array) -> Iterator[tuple[object, ...]]:
    keys, place = np.unique(key, return_inverse=True)
    shape = len(keys), len(BANDS), 300_000, len(POINTS) + 1, 3
    cells = [
        np.ravel_multi_index((place[own], level, period[own], move[own] + 1, result[own]), shape)
        for period in (day // 100, day // 10_000, 0 * day)
        for level, least in enumerate(BANDS)
        for own in [band >= least]
    ]
    found, games = np.unique(np.concatenate(cells), return_counts=True)
    cell, row = np.unique(found // 3, return_inverse=True)
    tallies = np.zeros((3, len(cell)), np.int32)
    tallies[found % 3, row] = games
    places, levels, periods, moves = np.unravel_index(cell, shape[:-1])
    return _zipped(keys[places], np.array(BANDS)[levels], periods, moves - 1, *tallies)


def _zipped(*columns: Array) -> Iterator[tuple[Any, ...]]:
    for at in range(0, len(columns[0]), _AT_ONCE):
        yield from zip(*(column[at : at + _AT_ONCE].tolist() for column in columns), strict=True)


def _id(number: int) -> str:
    return f"g{number:09}"


def _rule(is_renju: bool) -> str:
    return "renju" if is_renju else "freestyle"
