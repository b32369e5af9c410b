"""Ratings: one for each user and rule, with their history."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from sqlalchemy import Row, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import SEATS, Ended, Rating, Rule, other
from wuzi.store.database import Database, upsert
from wuzi.store.tables import rating_history, ratings, users
from wuzi.store.tallies import outcome

_DAY = 86_400_000


@dataclass(frozen=True, slots=True)
class Score:
    """A rating, with its deviation grown for the time since the last game, and the results behind it."""

    rating: Rating
    wins: int
    draws: int
    losses: int


class Ranked(NamedTuple):
    user_id: int
    name: str
    score: Score


class RatingEntry(NamedTuple):
    id: int
    game_id: str
    at: int
    rating: float
    deviation: float
    change: int


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def scores(self, user_id: int, now: int) -> dict[Rule, Score]:
        async with self._database.read() as connection:
            rows = await connection.execute(select(ratings).where(ratings.c.user_id == user_id))
        return {Rule(row.rule): _score(row, now) for row in rows}

    async def current(self, user_id: int, rule: Rule, now: int) -> Rating:
        score = (await self.scores(user_id, now)).get(rule)
        return score.rating if score else Rating()

    async def best(
        self, rule: Rule, bots: bool, below: tuple[float, int] | None, limit: int, now: int
    ) -> list[Ranked]:
        """The highest ratings that come after `below`, a rating and a user's id."""
        query = (
            select(ratings, users.c.name)
            .join(users)
            .where(ratings.c.rule == rule.value, ratings.c.bot == bots)
        )
        if below:
            query = query.where(tuple_(ratings.c.rating, ratings.c.user_id) < below)
        query = query.order_by(ratings.c.rating.desc(), ratings.c.user_id.desc()).limit(limit)
        async with self._database.read() as connection:
            return [
                Ranked(row.user_id, row.name, _score(row, now)) for row in await connection.execute(query)
            ]

    async def history(self, user_id: int, rule: Rule, before: int | None, limit: int) -> list[RatingEntry]:
        entry = rating_history.c
        query = select(*entry[RatingEntry._fields]).where(entry.user_id == user_id, entry.rule == rule.value)
        if before is not None:
            query = query.where(entry.id < before)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(entry.id.desc()).limit(limit))
        return [RatingEntry(*row) for row in rows]


async def rate_game(
    connection: AsyncConnection, game_id: str, rule: Rule, user_ids: tuple[int, int], ended: Ended
) -> list[tuple[int, int]]:
    """Score a game inside the transaction that ends it. Gives each seat's old rating and its change."""
    blank = {
        "rule": rule.value,
        "wins": 0,
        "draws": 0,
        "losses": 0,
        "played_at": ended.at,
        **asdict(Rating()),
    }
    both = select(ratings).where(ratings.c.rule == rule.value, ratings.c.user_id.in_(user_ids))
    # Rows are made and locked in user order, so two games that end together cannot deadlock.
    new_rows = [
        {
            "user_id": user_id,
            "bot": select(users.c.bot).where(users.c.id == user_id).scalar_subquery(),
            **blank,
        }
        for user_id in sorted(user_ids)
    ]
    await connection.execute(upsert(connection, ratings).values(new_rows).on_conflict_do_nothing())
    rows = await connection.execute(both.order_by(ratings.c.user_id).with_for_update())
    before = {row.user_id: _score(row, ended.at).rating for row in rows}

    outcomes = []
    for seat in SEATS:
        user_id, (tally, score) = user_ids[seat], outcome(ended, seat)
        old = before[user_id]
        new = old.after_game(before[user_ids[other(seat)]], score)
        change = round(new.rating) - round(old.rating)
        await connection.execute(
            update(ratings)
            .where(ratings.c.user_id == user_id, ratings.c.rule == rule.value)
            .values({tally: ratings.c[tally] + 1, "played_at": ended.at, **asdict(new)})
        )
        await connection.execute(
            insert(rating_history).values(
                game_id=game_id,
                user_id=user_id,
                rule=rule.value,
                at=ended.at,
                rating=new.rating,
                deviation=new.deviation,
                change=change,
            )
        )
        outcomes.append((round(old.rating), change))
    return outcomes


def _score(row: Row[*tuple[Any, ...]], now: int) -> Score:
    rating = Rating(row.rating, row.deviation, row.volatility).after_idle((now - row.played_at) / _DAY)
    return Score(rating, row.wins, row.draws, row.losses)
