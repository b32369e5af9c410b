"""Requests for evidence of engine use, the games to choose from, and what was measured in each."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import (
    ColumnElement,
    Row,
    Select,
    delete,
    exists,
    func,
    insert,
    select,
    text,
    tuple_,
    update,
)

from wuzi.evidence.measures import METHOD, Measures
from wuzi.rules import SEATS, Rating, Rule, Seat, other
from wuzi.rules.events import VOID_REASONS
from wuzi.store import audit
from wuzi.store.db.database import Database, upsert
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.fair_play import EVIDENCE_IS_UNFINISHED, evidence_requests, game_measures
from wuzi.store.db.tables.play import games
from wuzi.store.db.tables.tournaments import tournament_boards

# A shorter game has next to nothing after its opening, and a longer one would take too long to review.
FEWEST_PLIES, MOST_PLIES = 9, 150
# How far back to look: among a player's games in each seat, and among everybody's for peers.
_OWN_HISTORY, _SITE_HISTORY = 500, 2000
# Players may study during a slow game, so it says little of how they play alone.
_NOT_SLOW = games.c.clock_days.is_(None)
_REMOVED_AT_ONCE = 200

_MEASURES = TypeAdapter(Measures)
_request, _measured = evidence_requests.c, game_measures.c
_UNFINISHED = text(EVIDENCE_IS_UNFINISHED)
# Anybody can direct a tournament, so requests about the whole site, which are moderators', go first.
_IN_TURN = (
    select(evidence_requests).where(_UNFINISHED).order_by(_request.tournament_id.is_not(None), _request.id)
)


class Side(NamedTuple):
    """One player's part in a finished game. Somebody without a rating counts as having the starting one."""

    ended_at: int
    game_id: str
    user_id: int
    rule: Rule
    rating: int


class Sample(NamedTuple):
    game_id: str
    user_ids: Sequence[int]


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """The first `done` of the samples have been dealt with."""

    id: int = 0
    user_id: int
    tournament_id: str | None
    rule: Rule | None
    rating: int | None
    samples: Sequence[Sample]
    done: int
    created_at: int

    @property
    def is_finished(self) -> bool:
        return self.done == len(self.samples)


class EvidenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def sides_of(self, user_id: int, tournament_id: str | None) -> list[Side]:
        """The user's recent games that can be measured, latest first."""

        def query(seat: Seat) -> Select[*tuple[Any, ...]]:
            which = games.c[f"seat{seat}_user_id"] == user_id
            if tournament_id:
                board = tournament_boards.c
                which &= games.c.id.in_(
                    select(board.game_id).where(
                        board.tournament_id == tournament_id, board[f"seat{seat}_user_id"] == user_id
                    )
                )
            else:
                which &= _NOT_SLOW
            return _sides(seat, which, _OWN_HISTORY)

        return await self._read_sides([query(seat) for seat in SEATS])

    async def peers_of(self, user_id: int, rule: Rule, ratings: tuple[int, int]) -> list[Side]:
        """Recent games without the user, by people in good standing with those ratings, latest first."""
        return await self._read_sides(
            [
                _sides(seat, (games.c.rule == rule.value) & _NOT_SLOW, _SITE_HISTORY).where(
                    games.c.seat0_user_id != user_id,
                    games.c.seat1_user_id != user_id,
                    _rating(seat).between(*ratings),
                    ~(users.c.bot | users.c.banned | users.c.deleted),
                )
                for seat in SEATS
            ]
        )

    async def _read_sides(self, queries: Sequence[Select[*tuple[Any, ...]]]) -> list[Side]:
        async with self._database.read() as connection:
            rows = [row for query in queries for row in await connection.execute(query)]
        return sorted(
            (Side(ended_at, game, user, Rule(rule), rating) for ended_at, game, user, rule, rating in rows),
            reverse=True,
        )

    async def add(self, request: Request, entry: audit.Entry) -> None:
        """It takes the place of any earlier request about the same player and tournament."""
        plain = "user_id", "tournament_id", "rule", "rating", "samples", "done", "created_at"
        row = {name: getattr(request, name) for name in plain} | {"total": len(request.samples)}
        async with self._database.write() as connection:
            await connection.execute(
                delete(evidence_requests).where(_about(request.user_id, request.tournament_id))
            )
            await connection.execute(insert(evidence_requests).values(row))
            await audit.record(connection, entry)

    async def note_asking(self, entry: audit.Entry) -> None:
        async with self._database.write() as connection:
            await audit.record(connection, entry)

    async def latest(self, user_id: int, tournament_id: str | None) -> Request | None:
        query = select(evidence_requests).where(_about(user_id, tournament_id))
        return await self._first(query.order_by(_request.id.desc()))

    async def next_in_turn(self) -> Request | None:
        return await self._first(_IN_TURN)

    async def waiting(self) -> dict[int, str | None]:
        """The id and tournament of each unfinished request, in the order in which they are served."""
        query = _IN_TURN.with_only_columns(_request.id, _request.tournament_id)
        async with self._database.read() as connection:
            return dict((await connection.execute(query)).all())

    async def _first(self, query: Select[*tuple[Any, ...]]) -> Request | None:
        async with self._database.read() as connection:
            row = (await connection.execute(query.limit(1))).first()
        return None if row is None else _read_request(row)

    async def advance(self, request: Request, found: Mapping[int, Measures], now: int) -> None:
        """Store what was `found` of each player in the request's next sample. Doing it twice does no harm."""
        game_id, user_ids = request.samples[request.done]
        # The lock keeps an account from being deleted between this and the commit.
        living = select(users.c.id).where(users.c.id.in_(found), ~users.c.deleted).with_for_update(read=True)
        async with self._database.write() as connection:
            for user_id in (await connection.scalars(living)).all():
                measures = _MEASURES.dump_python(found[user_id], mode="json")
                values = {"method": METHOD, "measures": measures, "created_at": now}
                add = upsert(connection, game_measures).values(game_id=game_id, user_id=user_id, **values)
                await connection.execute(
                    add.on_conflict_do_update(index_elements=["game_id", "user_id"], set_=values)
                )
            # An older measure that could not be replaced would send its request back to the queue forever.
            await connection.execute(
                delete(game_measures).where(
                    _measured.game_id == game_id, _measured.user_id.in_(user_ids), _measured.method != METHOD
                )
            )
            await connection.execute(
                update(evidence_requests)
                .where(_request.id == request.id, _request.done == request.done)
                .values(done=request.done + 1)
            )

    async def reopen(self, request: Request) -> Request:
        """Put a finished request back in the queue, to be measured from its first sample."""
        again = update(evidence_requests).where(_request.id == request.id, _request.done == _request.total)
        async with self._database.write(one_statement=True) as connection:
            await connection.execute(again.values(done=0))
        return replace(request, done=0)

    async def methods(self, samples: Sequence[Sample]) -> set[str]:
        """The methods by which those players were measured in those games."""
        players = {sample.game_id: sample.user_ids for sample in samples}
        query = select(*_measured["game_id", "user_id", "method"]).where(_measured.game_id.in_(players))
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return {method for game_id, user_id, method in rows if user_id in players[game_id]}

    async def measures(
        self, game_ids: Collection[str], about: int, method: str, since: int = 0
    ) -> dict[tuple[str, int], Measures]:
        """By game and player. Void games are left out, and so are banned peers of the user asked `about`."""
        query = (
            select(_measured.game_id, _measured.user_id, _measured.measures)
            .join(games, games.c.id == _measured.game_id)
            .join(users, users.c.id == _measured.user_id)
            .where(_measured.game_id.in_(game_ids), _measured.method == method, ~games.c.voided)
            .where(~users.c.banned | (users.c.id == about), _measured.created_at >= since)
        )
        async with self._database.read() as connection:
            rows = await connection.execute(query)
        return {(game_id, user_id): _MEASURES.validate_python(stored) for game_id, user_id, stored in rows}

    async def remove_old(self, requests_before: int, measures_before: int) -> None:
        """The measures of void games go too."""
        is_void = exists().where(games.c.id == _measured.game_id, games.c.voided)
        for table, unwanted in (
            (evidence_requests, _request.created_at < requests_before),
            (game_measures, (_measured.created_at < measures_before) | is_void),
        ):
            batch = select(*table.primary_key).where(unwanted).limit(_REMOVED_AT_ONCE)
            while True:
                async with self._database.read() as connection:
                    keys = [tuple(row) for row in await connection.execute(batch)]
                if not keys:
                    break
                async with self._database.write(one_statement=True) as connection:
                    await connection.execute(delete(table).where(tuple_(*table.primary_key).in_(keys)))


def _about(user_id: int, tournament_id: str | None) -> ColumnElement[bool]:
    return (_request.user_id == user_id) & (_request.tournament_id == tournament_id)


def _rating(seat: Seat) -> ColumnElement[int]:
    return func.coalesce(games.c[f"seat{seat}_rating"], round(Rating().rating))


def _sides(seat: Seat, which: ColumnElement[bool], among: int) -> Select[*tuple[Any, ...]]:
    """That seat in those of the last games to end that counted, and that the computer had no part in."""
    latest = select(games.c.id).where(which, games.c.ended_at.is_not(None)).order_by(games.c.ended_at.desc())
    opponents = users.alias()
    plies = func.length(games.c.moves) - func.length(func.replace(games.c.moves, " ", "")) + 1
    return (
        select(games.c.ended_at, games.c.id, users.c.id, games.c.rule, _rating(seat))
        .join(users, users.c.id == games.c[f"seat{seat}_user_id"])
        .join(opponents, opponents.c.id == games.c[f"seat{other(seat)}_user_id"])
        .where(
            games.c.id.in_(latest.limit(among).correlate(None)),
            ~games.c.voided,
            games.c.reason.not_in(VOID_REASONS),
            plies.between(FEWEST_PLIES, MOST_PLIES),
            users.c.id != opponents.c.id,
            # SQLite takes IS NULL on a unique column for one row, and would start from every pair of users.
            *(func.coalesce(each.c.computer_level, 0) == 0 for each in (users, opponents)),
            *(each.c.engine.is_(None) for each in (users, opponents)),
        )
    )


def _read_request(row: Row[*tuple[Any, ...]]) -> Request:
    return Request(
        id=row.id,
        user_id=row.user_id,
        tournament_id=row.tournament_id,
        rule=row.rule and Rule(row.rule),
        rating=row.rating,
        samples=[Sample(*each) for each in row.samples],
        done=row.done,
        created_at=row.created_at,
    )
