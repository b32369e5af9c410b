"""Ratings: a live and a slow one for each user and rule, with their history."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, insert, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from wuzi.rules import Rating, Rule, Seat, Settings
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.rows import User
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members
from wuzi.store.db.tables.scores import LADDERS, LIVE, SLOW, Ladder
from wuzi.store.tallies import column_for

_DAY = 86_400_000
_SCORES = {"wins": 1, "draws": 0.5, "losses": 0}

_OF_USER = {each: select(each.ratings).where(each.ratings.c.user_id == bindparam("user")) for each in LADDERS}
_ALL_OF_USERS = {
    each: select(each.ratings).where(each.ratings.c.user_id.in_(bindparam("users", expanding=True)))
    for each in LADDERS
}
_OF_USERS = {
    each: select(*each.ratings.c["user_id", "rating"]).where(
        each.ratings.c.user_id.in_(bindparam("users", expanding=True)),
        each.ratings.c.rule == bindparam("rule"),
    )
    for each in LADDERS
}
_UPDATE = {
    each: update(each.ratings).where(
        each.ratings.c.user_id == bindparam("for_user"), each.ratings.c.rule == bindparam("for_rule")
    )
    for each in LADDERS
}


def ladder_of(settings: Settings) -> Ladder:
    """An untimed game changes no rating, and shows the live one."""
    return SLOW if settings.pace == "slow" else LIVE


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


class RatedGame(NamedTuple):
    id: str
    rule: Rule
    players: tuple[User, User]
    winner: Seat | None
    at: int


class RatingRow(NamedTuple):
    """A row of `ratings`."""

    rating: Rating
    played_at: int
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "RatingRow":
        rating = Rating(row.rating, row.deviation, row.volatility)
        return cls(rating, row.played_at, row.wins, row.draws, row.losses)

    def rating_at(self, now: int) -> Rating:
        return self.rating.after_idle((now - self.played_at) / _DAY)

    def columns(self) -> dict[str, Any]:
        return self._asdict() | asdict(self.rating)


class RatingUpdate(NamedTuple):
    """One player's side of a rated game."""

    before: int
    after: RatingRow

    @property
    def change(self) -> int:
        return round(self.after.rating.rating) - self.before

    def columns(self) -> dict[str, float]:
        """For `rating_history`."""
        rating, at = self.after.rating, self.after.played_at
        return {"at": at, "rating": rating.rating, "deviation": rating.deviation, "change": self.change}


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rows = {each: SharedRead(partial(self._read_rows, each)) for each in LADDERS}

    async def scores(self, user_id: int, now: int, ladder: Ladder = LIVE) -> dict[Rule, Score]:
        async with self._database.read() as connection:
            rows = await connection.execute(_OF_USER[ladder], {"user": user_id})
        return {Rule(row.rule): _score(row, now) for row in rows}

    async def current(self, user_id: int, rule: Rule, now: int, ladder: Ladder = LIVE) -> Rating:
        row = await self._rows[ladder].get((user_id, rule))
        return row.rating_at(now) if row else Rating()

    async def _read_rows(
        self, ladder: Ladder, keys: list[tuple[int, Rule]]
    ) -> dict[tuple[int, Rule], RatingRow]:
        async with self._database.read() as connection:
            rows = await connection.execute(_ALL_OF_USERS[ladder], {"users": [user for user, _ in keys]})
        return {(row.user_id, Rule(row.rule)): RatingRow.of(row) for row in rows}

    async def rounded(self, user_ids: Collection[int], rule: Rule, ladder: Ladder = LIVE) -> dict[int, int]:
        """Each user's rating as it is shown, which is the starting one for somebody with no rated game."""
        found = dict.fromkeys(user_ids, round(Rating().rating))
        if found:
            async with self._database.read() as connection:
                rows = await connection.execute(_OF_USERS[ladder], {"users": list(found), "rule": rule.value})
            found |= {user_id: round(rating) for user_id, rating in rows}
        return found

    async def best(
        self,
        rule: Rule,
        bots: bool,
        below: tuple[float, int] | None,
        limit: int,
        now: int,
        club_id: str | None = None,
        ladder: Ladder = LIVE,
    ) -> list[Ranked]:
        """The highest ratings that come after `below`, a rating and a user's id."""
        ratings = ladder.ratings
        query = (
            select(ratings, users.c.name)
            .join(users)
            .where(ratings.c.rule == rule.value, ratings.c.bot == bots, ~users.c.banned)
        )
        if club_id:
            members = select(club_members.c.user_id).where(club_members.c.club_id == club_id)
            query = query.where(ratings.c.user_id.in_(members))
        if below:
            query = query.where(tuple_(ratings.c.rating, ratings.c.user_id) < below)
        query = query.order_by(ratings.c.rating.desc(), ratings.c.user_id.desc()).limit(limit)
        async with self._database.read() as connection:
            return [
                Ranked(row.user_id, row.name, _score(row, now)) for row in await connection.execute(query)
            ]

    async def history(
        self, user_id: int, rule: Rule, before: int | None, limit: int, ladder: Ladder = LIVE
    ) -> list[RatingEntry]:
        entry = ladder.history.c
        query = select(*entry[RatingEntry._fields]).where(entry.user_id == user_id, entry.rule == rule.value)
        if before is not None:
            query = query.where(entry.id < before)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(entry.id.desc()).limit(limit))
        return [RatingEntry(*row) for row in rows]


async def rate_games(
    connection: AsyncConnection, ladder: Ladder, games: Sequence[RatedGame]
) -> dict[str, dict[str, int]]:
    """Score games inside the transaction that ends them. Gives the rating columns of each one's summary."""
    if not games:
        return {}
    ratings = ladder.ratings
    # Rows are made and locked in user order, so games that end together on two nodes cannot deadlock.
    blanks = {
        (user.id, game.rule.value): {"bot": user.bot, **RatingRow(Rating(), game.at).columns()}
        for game in games
        for user in game.players
    }
    make = upsert(connection, ratings).on_conflict_do_nothing()
    await connection.execute(
        make, [{"user_id": id, "rule": rule, **blanks[id, rule]} for id, rule in sorted(blanks)]
    )
    rows = await connection.execute(
        select(ratings)
        .where(ratings.c.user_id.in_({id for id, _ in blanks}))
        .order_by(ratings.c.user_id, ratings.c.rule)
        .with_for_update()
    )
    current = {(row.user_id, Rule(row.rule)): RatingRow.of(row) for row in rows}

    updates, history, summaries = [], [], {}
    for game in games:
        keys = [(user.id, game.rule) for user in game.players]
        entries = score_game(current[keys[0]], current[keys[1]], game.winner, game.at)
        for (user_id, rule), entry in zip(keys, entries, strict=True):
            current[user_id, rule] = entry.after
            updates.append({"for_user": user_id, "for_rule": rule.value, **entry.after.columns()})
            history.append({"game_id": game.id, "user_id": user_id, "rule": rule.value, **entry.columns()})
        summaries[game.id] = summary_columns(entries)
    await connection.execute(_UPDATE[ladder], updates)
    await connection.execute(insert(ladder.history), history)
    return summaries


def score_game(
    first: RatingRow, second: RatingRow, winner: Seat | None, at: int
) -> tuple[RatingUpdate, RatingUpdate]:
    """What one game does to the ratings of seats 0 and 1."""

    def entry(seat: Seat, own: RatingRow, opponent: RatingRow) -> RatingUpdate:
        column, old = column_for(winner, seat), own.rating_at(at)
        new = old.after_game(opponent.rating_at(at), _SCORES[column])
        return RatingUpdate(
            round(old.rating), own._replace(rating=new, played_at=at, **{column: getattr(own, column) + 1})
        )

    return entry(0, first, second), entry(1, second, first)


def summary_columns(entries: tuple[RatingUpdate, RatingUpdate]) -> dict[str, int]:
    return {
        f"seat{seat}_{name}": value
        for seat, entry in enumerate(entries)
        for name, value in (("rating", entry.before), ("rating_change", entry.change))
    }


def _score(row: Row[*tuple[Any, ...]], now: int) -> Score:
    return Score(RatingRow.of(row).rating_at(now), row.wins, row.draws, row.losses)
