"""Finding tournaments: for visitors, for a user, and for the server's own jobs."""

from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    bindparam,
    exists,
    false,
    func,
    literal,
    select,
    text,
    true,
    tuple_,
    union_all,
)

from wuzi.store.db.database import Database
from wuzi.store.db.shared_check import SharedCheck
from wuzi.store.db.tables.clubs import club_members, clubs, pupils
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.play import games
from wuzi.store.db.tables.tournaments import (
    RANKS_ARE_BEHIND,
    tournament_boards,
    tournament_entrants,
    tournament_helpers,
    tournaments,
)
from wuzi.store.tournaments.heads import HEADS, read_head
from wuzi.store.tournaments.values import EntrantStatus, Head, Status
from wuzi.system.pacing import paced

# An instant and an id, after which a page begins.
Key = tuple[int, str]

_row, _entrant = tournaments.c, tournament_entrants.c
_UNFINISHED = _row.ended_at.is_(None)
# Later than any start, so that tournaments with no start time come last.
_SOME_DAY = 32_000_000_000_000
_NEEDING_WORK = union_all(
    select(_row.id, false()).where(text(RANKS_ARE_BEHIND)),
    select(_row.id, true()).where(_row.due_at <= bindparam("now")),
)


def _has_left_the_club(user_id: ColumnElement[int]) -> ColumnElement[bool]:
    is_member = exists().where(club_members.c.club_id == _row.club_id, club_members.c.user_id == user_id)
    return exists().where(clubs.c.id == _row.club_id, clubs.c.closed_at.is_(None)) & ~is_member


_IS_UNDER_WAY = _row.status.in_(["open", "running"])
_DIRECTED_FROM_OUTSIDE = (
    select(_row.id, _row.club_id)
    .distinct()
    .outerjoin(tournament_helpers)
    .where(_IS_UNDER_WAY)
    .where(
        _has_left_the_club(_row.director_id)
        | (tournament_helpers.c.user_id.is_not(None) & _has_left_the_club(tournament_helpers.c.user_id))
    )
)
_IS_KEPT_ELSEWHERE = exists().where(
    pupils.c.user_id == _entrant.user_id,
    pupils.c.club_id.is_distinct_from(_row.club_id),
    clubs.c.id == pupils.c.club_id,
    clubs.c.pupils_kept,
)
_OUTSIDERS = (
    select(_row.id, _entrant.user_id)
    .join(tournament_entrants)
    .where(_IS_UNDER_WAY, _entrant.status.in_(["invited", "active", "paused"]))
    .where(_has_left_the_club(_entrant.user_id) | _IS_KEPT_ELSEWHERE)
)


class Placed(NamedTuple):
    head: Head
    rank: int
    score: float


class Involvement(NamedTuple):
    head: Head
    status: EntrantStatus | None
    directs: bool


class RunningGame(NamedTuple):
    """Its board may have a result already, which a director has set."""

    id: str
    keeper: str | None
    has_result: bool


class TournamentLists:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._involved = SharedCheck[int](
            database,
            select(_row.director_id).where(_UNFINISHED),
            select(tournament_helpers.c.user_id).join(tournaments).where(_UNFINISHED),
            select(_entrant.user_id).join(tournaments).where(_UNFINISHED),
        )

    async def page(
        self, status: Status | None, after: Key | None, limit: int, club_id: str | None = None
    ) -> list[tuple[Key, Head]]:
        """Open ones by their start, soonest first. Others by their start, end or making, latest first.

        Those of a club that has a code are listed only for that club, since they show who is in it.
        """
        when = {
            "open": func.coalesce(_row.starts_at, literal(_SOME_DAY, Instant)),
            "running": _row.started_at,
            "finished": _row.ended_at,
            None: _row.created_at,
        }[status]
        query = HEADS.add_columns(when.label("key")).limit(limit)
        is_public = _row.club_id.is_(None) | exists().where(
            clubs.c.id == _row.club_id, clubs.c.entry == "open"
        )
        query = query.where(_row.club_id == club_id if club_id else is_public)
        if status:
            query = query.where(_row.status == status)
        if status == "finished":
            query = query.where(_row.round > 0)
        key, start = tuple_(when, _row.id), after and _key(after)
        if status == "open":
            query = query.order_by(when, _row.id).where(*([] if start is None else [key > start]))
        else:
            query = query.order_by(when.desc(), _row.id.desc()).where(
                *([] if start is None else [key < start])
            )
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [((row["key"], row["id"]), read_head(row)) async for row in paced(rows)]

    async def placings(self, user_id: int, after: Key | None, limit: int) -> list[Placed]:
        """The finished tournaments that the user played in, latest first."""
        query = (
            HEADS.add_columns(_entrant.rank, _entrant.score)
            .join(tournament_entrants, _entrant.tournament_id == _row.id)
            .where(_entrant.user_id == user_id, ~_UNFINISHED, _entrant.rank.is_not(None))
            .order_by(_row.ended_at.desc(), _row.id.desc())
            .limit(limit)
        )
        if after:
            query = query.where(tuple_(_row.ended_at, _row.id) < _key(after))
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [Placed(read_head(row), row["rank"], row["score"]) async for row in paced(rows)]

    async def involving(self, user_id: int, limit: int | None = None) -> list[Involvement]:
        """The unfinished tournaments that the user directs, has entered or is invited to, running first."""
        if not await self._involved.finds(user_id):
            return []
        helper = tournament_helpers.c
        helps = exists().where(helper.tournament_id == _row.id, helper.user_id == user_id)
        directs = (_row.director_id == user_id) | helps
        query = (
            HEADS.add_columns(_entrant.status.label("own_status"), directs.label("directs"))
            .outerjoin(
                tournament_entrants, (_entrant.tournament_id == _row.id) & (_entrant.user_id == user_id)
            )
            .where(_UNFINISHED, directs | _entrant.status.in_(["invited", "active", "paused"]))
            .order_by(_row.status.desc(), _row.created_at.desc(), _row.id)
            .limit(limit)
        )
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).mappings()
        return [
            Involvement(read_head(row), row["own_status"], bool(row["directs"])) async for row in paced(rows)
        ]

    async def needing_work(self, now: int) -> dict[str, bool]:
        """Those that are due, as True, and those whose stored standings are only behind."""
        async with self._database.read() as connection:
            rows = await connection.execute(_NEEDING_WORK, {"now": now})
        return {id: bool(is_due) for id, is_due in sorted(rows)}

    async def directed_from_outside(self) -> dict[str, str]:
        """The club of each tournament whose director, or one of whose helpers, has left it."""
        async with self._database.read() as connection:
            return {row.id: row.club_id for row in await connection.execute(_DIRECTED_FROM_OUTSIDE)}

    async def outsiders(self) -> dict[str, list[int]]:
        """By tournament, the entrants whom a club's rules no longer let play in it."""
        found: dict[str, list[int]] = {}
        async with self._database.read() as connection:
            for id, user_id in await connection.execute(_OUTSIDERS):
                found.setdefault(id, []).append(user_id)
        return found

    async def running_games(self) -> list[RunningGame]:
        """Without the slow ones, of which very many may be waiting."""
        board = tournament_boards.c
        has_result = select(board.outcome.is_not(None)).where(board.game_id == games.c.id).scalar_subquery()
        query = select(games.c.id, games.c.keeper, has_result)
        async with self._database.read() as connection:
            rows = await connection.execute(
                query.where(
                    games.c.ended_at.is_(None), games.c.origin == "tournament", games.c.clock_days.is_(None)
                )
            )
        return [RunningGame(id, keeper, bool(closed)) for id, keeper, closed in rows]

    async def games_of_closed_boards(self, id: str) -> list[str]:
        """One tournament's games that still run, though their boards have a result."""
        board = tournament_boards.c
        ended_at = select(games.c.ended_at).where(games.c.id == board.game_id).scalar_subquery()
        query = select(board.game_id).where(
            board.tournament_id == id,
            board.outcome.is_not(None),
            board.game_id.is_not(None),
            ended_at.is_(None),
        )
        async with self._database.read() as connection:
            return list(await connection.scalars(query))


def _key(key: Key) -> ColumnElement[tuple[object, ...]]:
    return tuple_(literal(key[0], Instant), literal(key[1]))
