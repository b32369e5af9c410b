"""Games' summary rows. History reads these, never the log."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

from sqlalchemy import (
    ColumnElement,
    RowMapping,
    Select,
    bindparam,
    func,
    insert,
    literal,
    null,
    or_,
    select,
    tuple_,
    update,
)

from wuzi.rules import SEATS, Event, Game, Result, Rule, Seat, Settings, other
from wuzi.rules.events import VOID_REASONS
from wuzi.store.db.database import Database, Step
from wuzi.store.db.rows import User, is_id, read_settings, read_user, settings_values, user_columns
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members
from wuzi.store.db.tables.columns import Instant
from wuzi.store.db.tables.play import games, turns
from wuzi.store.endings import RatingChanges
from wuzi.store.event_log import event_rows, insert_events
from wuzi.store.turns import TURN_COLUMNS, Turn, read_turn, turn_rows, write_turns
from wuzi.system.pacing import paced

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Origin:
    """The feature that started a game, and its own name for the occasion, such as a tournament's board."""

    kind: str
    id: str | None = None


LOBBY_ORIGIN = Origin("lobby")


@dataclass(frozen=True, slots=True)
class SeatedUser:
    user: User
    rating: int | None
    rating_change: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """Who plays and by what settings. `moves` and the rest are filled in when the game ends.

    `keeper` is the node that runs the timers of a live game. Only a user's unfinished games come with their
    `turn`.
    """

    id: str
    settings: Settings
    players: tuple[SeatedUser, SeatedUser]
    started_at: int
    origin: Origin = LOBBY_ORIGIN
    rematch_of: str | None = None
    black_seat: Seat = 0
    moves: tuple[str, ...] = ()
    result: Result | None = None
    ended_at: int | None = None
    keeper: str | None = None
    voided: bool = False
    turn: Turn | None = None

    @property
    def user_ids(self) -> tuple[int, int]:
        return self.players[0].user.id, self.players[1].user.id

    @property
    def is_solo(self) -> bool:
        first, second = (player.user for player in self.players)
        return first.id == second.id or first.is_computer or second.is_computer

    @property
    def rating_changes(self) -> RatingChanges:
        first, second = (player.rating_change for player in self.players)
        return None if first is None or second is None else (first, second)


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """`opponent_id` and `outcome` apply to the games of `user_id`. A club's are between two members."""

    user_id: int | None = None
    opponent_id: int | None = None
    outcome: Literal["won", "drawn", "lost"] | None = None
    rule: Rule | None = None
    rated: bool | None = None
    club_id: str | None = None
    since: int | None = None
    opening_name: str | None = None


_seat0, _seat1 = users.alias("seat0"), users.alias("seat1")
SUMMARIES = (
    select(games, *user_columns(_seat0, "seat0"), *user_columns(_seat1, "seat1"))
    .join(_seat0, games.c.seat0_user_id == _seat0.c.id)
    .join(_seat1, games.c.seat1_user_id == _seat1.c.id)
)
_UNFINISHED = games.c.ended_at.is_(None)
# Every new game needs these, and building a statement costs more than running it.
_BY_IDS = SUMMARIES.where(games.c.id.in_(bindparam("ids", expanding=True)))
_WITH_TURNS = (
    SUMMARIES.add_columns(*TURN_COLUMNS)
    .outerjoin(turns, turns.c.game_id == games.c.id)
    .order_by(games.c.started_at.desc())
)


def _unfinished_of(user_id: ColumnElement[Any]) -> ColumnElement[bool]:
    return or_(*((games.c[f"seat{seat}_user_id"] == user_id) & _UNFINISHED for seat in SEATS))


_UNFINISHED_OF = _WITH_TURNS.where(_unfinished_of(bindparam("user")))
# Users with up to this many unfinished games share a query. With more, its rows would hold the event loop.
FEW_GAMES = 8
# The join is an outer one so that SQLite goes from the users to their games, and not through all slow games.
_COUNTED = (
    select(
        users.c.id,
        games.c.id.label("game_id"),
        func.row_number().over(partition_by=users.c.id).label("place"),
    )
    .outerjoin_from(users, games, _unfinished_of(users.c.id))
    .where(users.c.id.in_(bindparam("users", expanding=True)))
    .subquery()
)
_FEW_UNFINISHED = _WITH_TURNS.add_columns(_COUNTED.c.id.label("user_id")).join(
    _COUNTED, (_COUNTED.c.game_id == games.c.id) & (_COUNTED.c.place <= FEW_GAMES + 1)
)
_INSERT = insert(games)
_INSERTED_AT_ONCE = 50


def _in_brief(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Without the set-up and the moves, each of which may be a thousand points long."""
    blanks: dict[str, Any] = {"setup": null().label("setup"), "moves": literal("").label("moves")}
    return query.with_only_columns(*(blanks.get(name, it) for name, it in query.selected_columns.items()))


_BRIEFLY_UNFINISHED_OF = _in_brief(_UNFINISHED_OF)
_BRIEFLY_FEW_UNFINISHED = _in_brief(_FEW_UNFINISHED)
_BRIEFLY_BY_IDS = _in_brief(_BY_IDS)


class GameStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_id = SharedRead(self._read_by_id)
        self._few = SharedRead(partial(self._read_few, _FEW_UNFINISHED))
        self._few_in_brief = SharedRead(partial(self._read_few, _BRIEFLY_FEW_UNFINISHED))

    async def create(self, new: Sequence[tuple[Summary, Sequence[Event], Game]], along_with: Step[T]) -> T:
        """Store games with their first events and the state after those, and run `along_with`, at once."""
        # The rows are made first, since on SQLite every move waits for the transaction.
        pages = [
            (
                [_new_row(game) for game, _, _ in page],
                event_rows((game.id, 1, events) for game, events, _ in page),
            )
            async for start in paced(range(0, len(new), _INSERTED_AT_ONCE))
            for page in [new[start : start + _INSERTED_AT_ONCE]]
        ]
        first_turns = await turn_rows((game.id, state) for game, _, state in new)
        async with self._database.write() as connection:
            for rows, events in pages:
                await connection.execute(_INSERT, rows)
                await insert_events(connection, events)
            if first_turns:
                await write_turns(connection, first_turns)
            return await along_with(connection)

    async def get(self, game_id: str) -> Summary | None:
        return await self._by_id.get(game_id) if is_id(game_id) else None

    async def rematch_id(self, game_id: str) -> str | None:
        async with self._database.read() as connection:
            found: str | None = await connection.scalar(
                select(games.c.id).where(games.c.rematch_of == game_id)
            )
        return found

    async def unfinished(self, user_id: int) -> list[Summary]:
        found = list(await self._few.get(user_id) or ())
        return found if len(found) <= FEW_GAMES else await self._read(_UNFINISHED_OF, user=user_id)

    async def unfinished_in_brief(self, user_id: int) -> list[Summary]:
        """Without their set-ups."""
        found = list(await self._few_in_brief.get(user_id) or ())
        return found if len(found) <= FEW_GAMES else await self._read(_BRIEFLY_UNFINISHED_OF, user=user_id)

    async def unfinished_in_club(self, club_id: str, limit: int) -> list[Summary]:
        """The latest to start between two members."""
        query = SUMMARIES.where(_UNFINISHED, _in_club(club_id))
        return await self._read(query.order_by(games.c.started_at.desc(), games.c.id).limit(limit))

    async def many(self, game_ids: Collection[str]) -> list[Summary]:
        return await self._read(_BY_IDS, ids=list(game_ids))

    async def many_in_brief(self, game_ids: Collection[str]) -> list[Summary]:
        """Without their set-ups and moves."""
        return await self._read(_BRIEFLY_BY_IDS, ids=list(game_ids))

    async def started_since(self, at: int, limit: int, *, with_slow: bool = True) -> list[Summary]:
        """The latest games to start that are not over."""
        latest = (
            select(games.c.id)
            .where(_UNFINISHED, games.c.started_at >= at)
            .order_by(games.c.started_at.desc())
        )
        if not with_slow:
            latest = latest.where(games.c.clock_days.is_(None))
        return await self._find(games.c.id.in_(latest.limit(limit).correlate(None)))

    async def kept_by(self, node: str) -> list[str]:
        async with self._database.read() as connection:
            return list(await connection.scalars(select(games.c.id).where(games.c.keeper == node)))

    async def hand_over(self, game_ids: Collection[str], old: str, new: str) -> list[str]:
        """Make `new` the keeper of those of the games that `old` still keeps, and give their ids."""
        # Rows that are locked are being ended, and need no keeper.
        free = select(games.c.id).where(games.c.id.in_(game_ids), games.c.keeper == old)
        change = update(games).where(games.c.id.in_(free.with_for_update(skip_locked=True).correlate(None)))
        async with self._database.write() as connection:
            return list(await connection.scalars(change.values(keeper=new).returning(games.c.id)))

    async def finished(self, wanted: Filter, before: tuple[int, str] | None, limit: int) -> list[Summary]:
        """The games that ended last before `before`, a time and an id."""
        common: ColumnElement[bool] = ~_UNFINISHED
        if before:
            common &= tuple_(games.c.ended_at, games.c.id) < tuple_(
                literal(before[0], Instant), literal(before[1])
            )
        if wanted.rule is not None:
            common &= games.c.rule == wanted.rule.value
        if wanted.rated is not None:
            common &= games.c.rated == wanted.rated
        if wanted.opening_name is not None:
            # With a player, the empty text keeps the search on their index, which is the shorter.
            name = games.c.opening_name if wanted.user_id is None else games.c.opening_name + ""
            common &= name == wanted.opening_name
        if wanted.club_id is not None:
            common &= _in_club(wanted.club_id)
        if wanted.since is not None:
            common &= games.c.ended_at >= wanted.since
        if wanted.user_id is None:
            return await self._find(common, limit)
        # One walk down each seat's index. An OR would sort all of the user's games for every page.
        found = {
            game.id: game
            for seat in SEATS
            for game in await self._find(common & _seated(wanted, seat), limit)
        }
        return sorted(found.values(), key=lambda game: (game.ended_at, game.id), reverse=True)[:limit]

    async def _read_by_id(self, game_ids: list[str]) -> dict[str, Summary]:
        return {summary.id: summary for summary in await self.many(game_ids)}

    async def _read_few(
        self, query: Select[*tuple[Any, ...]], user_ids: list[int]
    ) -> dict[int, list[Summary]]:
        """Each user's unfinished games, of which one more than `FEW_GAMES` shows that there may be others."""
        async with self._database.read() as connection:
            rows = (await connection.execute(query, {"users": user_ids})).mappings()
        found = dict[int, list[Summary]]()
        async for row in paced(rows.all()):
            found.setdefault(row["user_id"], []).append(read_summary(row))
        return found

    async def _find(self, condition: ColumnElement[bool], latest: int | None = None) -> list[Summary]:
        query = SUMMARIES.where(condition)
        if latest is not None:
            query = query.order_by(games.c.ended_at.desc(), games.c.id.desc()).limit(latest)
        return await self._read(query)

    async def _read(self, query: Select[*tuple[Any, ...]], **values: object) -> list[Summary]:
        async with self._database.read() as connection:
            rows = (await connection.execute(query, values)).mappings()
        return [read_summary(row) async for row in paced(rows)]


def _new_row(summary: Summary) -> dict[str, object]:
    return {
        "id": summary.id,
        "seat0_user_id": summary.user_ids[0],
        "seat1_user_id": summary.user_ids[1],
        "seat0_rating": summary.players[0].rating,
        "seat1_rating": summary.players[1].rating,
        "black_seat": summary.black_seat,
        "rematch_of": summary.rematch_of,
        "started_at": summary.started_at,
        "origin": summary.origin.kind,
        "origin_id": summary.origin.id,
        "moves": "",
        "keeper": summary.keeper,
        **settings_values(summary.settings),
    }


def _in_club(club_id: str) -> ColumnElement[bool]:
    """The second seat is only checked, or an index would be searched for every pair of members."""
    members = select(club_members.c.user_id).where(club_members.c.club_id == club_id)
    first, second = games.c.seat0_user_id, games.c.seat1_user_id
    return first.in_(members) & (second + 0).in_(members) & (first != second)


def _seated(wanted: Filter, seat: Seat) -> ColumnElement[bool]:
    condition = games.c[f"seat{seat}_user_id"] == wanted.user_id
    if wanted.opponent_id is not None:
        condition &= games.c[f"seat{other(seat)}_user_id"] == wanted.opponent_id
    if wanted.outcome:
        condition &= ~games.c.voided
    if wanted.outcome == "drawn":
        condition &= games.c.winner.is_(None) & games.c.reason.not_in(VOID_REASONS)
    elif wanted.outcome:
        condition &= games.c.winner == (seat if wanted.outcome == "won" else other(seat))
    return condition


def read_summary(row: RowMapping) -> Summary:
    first, second = (
        SeatedUser(read_user(row, seat), row[f"{seat}_rating"], row[f"{seat}_rating_change"])
        for seat in ("seat0", "seat1")
    )
    return Summary(
        id=row["id"],
        settings=read_settings(row),
        players=(first, second),
        started_at=row["started_at"],
        origin=Origin(row["origin"], row["origin_id"]),
        rematch_of=row["rematch_of"],
        black_seat=row["black_seat"],
        moves=tuple(row["moves"].split()),
        result=None if row["reason"] is None else Result(row["winner"], row["reason"]),
        ended_at=row["ended_at"],
        keeper=row["keeper"],
        voided=row["voided"],
        turn=read_turn(row) if "turn_seat" in row else None,
    )
