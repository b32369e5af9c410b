"""What else is written in the transaction that ends games: summaries, ratings and results."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Ended, Game
from wuzi.rules.opening_names import opening_name_of
from wuzi.store.db.rows import User, read_user, user_columns
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import games
from wuzi.store.db.tables.scores import LADDERS
from wuzi.store.ratings import RatedGame, ladder_of, rate_games
from wuzi.store.tallies import add_counts, counts_of

RatingChanges = tuple[int, int] | None


class Ending(NamedTuple):
    id: str
    game: Game
    ended: Ended


_seat0, _seat1 = users.alias("seat0"), users.alias("seat1")
_PLAYERS = (
    select(games.c.id, *user_columns(_seat0, "seat0"), *user_columns(_seat1, "seat1"))
    .join(_seat0, games.c.seat0_user_id == _seat0.c.id)
    .join(_seat1, games.c.seat1_user_id == _seat1.c.id)
    .where(games.c.id.in_(bindparam("ids", expanding=True)))
)
_SUMMARY = update(games).where(games.c.id == bindparam("game_id"))


async def finish(connection: AsyncConnection, endings: Sequence[Ending]) -> dict[str, RatingChanges]:
    """Gives the rating changes of the games that were rated."""
    found = await connection.execute(_PLAYERS, {"ids": [ending.id for ending in endings]})
    players: dict[str, tuple[User, User]] = {
        row["id"]: (read_user(row, "seat0"), read_user(row, "seat1")) for row in found.mappings()
    }
    rated: dict[str, dict[str, int]] = {}
    for ladder in LADDERS:
        counted = [
            RatedGame(id, game.settings.rule, players[id], ended.result.winner, ended.at)
            for id, game, ended in endings
            if game.settings.rated and ended.result.counts and ladder_of(game.settings) is ladder
        ]
        rated |= await rate_games(connection, ladder, counted)
    await add_counts(connection, [count for id, game, _ in endings for count in counts_of(game, players[id])])

    summaries: dict[bool, list[dict[str, object]]] = {}
    for id, game, ended in endings:
        summaries.setdefault(id in rated, []).append(
            {
                "game_id": id,
                "ended_at": ended.at,
                "winner": ended.result.winner,
                "reason": ended.result.reason,
                "moves": " ".join(game.moves),
                "opening_name": opening_name_of(game.moves, game.settings.size, game.settings.setup),
                "black_seat": game.black_seat,
                "keeper": None,
                **rated.get(id, {}),
            }
        )
    for alike in summaries.values():
        await connection.execute(_SUMMARY, alike)
    return {
        id: (columns["seat0_rating_change"], columns["seat1_rating_change"]) for id, columns in rated.items()
    }
