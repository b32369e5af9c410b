"""The one way in which a game starts, whichever feature wants it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from wuzi import rules
from wuzi.rules import Event, Game, Point, Policy, Rule, Settings, Started
from wuzi.rules.prescribing import prescribed_start
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.listeners import notify
from wuzi.services.node.presence import GRACE
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import GameCreated, GameFeed
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.db.tables.scores import Ladder
from wuzi.store.games import GameStore, Origin, SeatedUser, Summary
from wuzi.store.ratings import RatingStore, ladder_of
from wuzi.store.users import UserStore
from wuzi.system.pacing import gently, paced

T = TypeVar("T")

# Milliseconds between the games of a round, as each looks for its players.
_STAGGER = 10

_Beginning = tuple[Started, Sequence[Event], Game]


@dataclass(frozen=True, slots=True, kw_only=True)
class NewGame:
    """`users` are in seat order, and `opening` is the stones that its organizer prescribes."""

    id: str
    users: tuple[User, User]
    settings: Settings
    origin: Origin
    policy: Policy
    opening: tuple[Point, ...] = ()
    rematch_of: str | None = None


@dataclass(kw_only=True)
class GameStarter:
    games: GameCache
    feed: GameFeed
    store: GameStore
    ratings: RatingStore
    users: UserStore
    heartbeat: Heartbeat
    time: TimeSource

    async def start(
        self,
        game_id: str,
        users: tuple[User, User],
        settings: Settings,
        *,
        origin: Origin,
        policy: Policy,
        along_with: Step[T],
        rematch_of: str | None = None,
    ) -> T:
        """Start a game between two users, given in seat order, and tell them on every node.

        `along_with` is the caller's own record of the game, such as using up a seek. It runs in the
        transaction that stores the game, and its result is returned. If it raises, no game starts. An id that
        is taken raises `Conflict`, so asking twice starts one game.
        """
        game = NewGame(
            id=game_id, users=users, settings=settings, origin=origin, policy=policy, rematch_of=rematch_of
        )
        return await self.start_many([game], along_with)

    async def start_many(self, games: Sequence[NewGame], along_with: Step[T]) -> T:
        """As `start`, for a whole round in one transaction."""
        games = await self._casual_within_one_owner(games)
        ratings = {
            kind: await self.ratings.rounded(_rated_users(games), *kind)
            for kind in set(map(_rated_as, games))
        }
        if any(game.settings.pace == "slow" for game in games):
            await self.heartbeat.downtime()  # an outage that has just ended is not owed to these games
        now = self.time.now()
        # A round's games nearly all begin alike, so their first events are worked out once.
        begin = cache(_begin)
        made = [self._create(game, ratings[_rated_as(game)], now, begin) async for game in paced(games)]
        # Reserved first, because a poll of the database could find a game before this task goes on.
        reserved = [game.id for game in games if self.feed.reserve_announcement(game.id)]
        try:
            outcome = await self.store.create(
                [(each.summary, each.events, state) for each, state in made], along_with
            )
        except BaseException:
            for game_id in reserved:
                self.feed.cancel_announcement(game_id)
            raise
        # On SQLite, moves have waited for a round's transaction, so they go first now.
        async for place, (created, state) in (gently if len(made) > 1 else paced)(enumerate(made)):
            self._announce(created, state, place)
        return outcome

    async def _casual_within_one_owner(self, games: Sequence[NewGame]) -> Sequence[NewGame]:
        """Whoever controls both seats can choose the result, so no rating may rest on it."""
        bots = {user.id for game in games if game.settings.rated for user in game.users if user.bot}
        if not bots:
            return games
        owners = await self.users.owners_of(bots)
        return [
            replace(game, settings=replace(game.settings, rated=False))
            if len({owners.get(user.id, user.id) for user in game.users}) == 1
            else game
            async for game in paced(games)
        ]

    def _create(
        self,
        game: NewGame,
        ratings: dict[int, int],
        now: int,
        begin: Callable[[Started, tuple[Point, ...]], _Beginning],
    ) -> tuple[GameCreated, Game]:
        first, second = (SeatedUser(user, ratings.get(user.id)) for user in game.users)
        must_attend = game.policy.must_attend
        summary = Summary(
            id=game.id,
            settings=game.settings,
            players=(first, second),
            started_at=now,
            origin=game.origin,
            rematch_of=game.rematch_of,
            keeper=self.heartbeat.node if _needs_keeper(game) else None,
        )
        # A solo game has hints and changes of sides, which have no place where the result matters to others.
        started = Started(
            at=now, settings=game.settings, solo=summary.is_solo and not must_attend, policy=game.policy
        )
        started, prescribed, state = begin(started, game.opening)
        return GameCreated(summary, started, prescribed), state

    def _announce(self, created: GameCreated, state: Game, place: int) -> None:
        summary = created.summary
        self.feed.tell_nodes(created)
        live = self.games.add(summary, state)
        notify((self.feed.announce,), summary, live.game)
        live.note_start_shown()
        if summary.rematch_of:
            self.feed.announce_rematch(summary.rematch_of, summary.id)
        if state.policy.must_attend and state.is_live:

            async def note_who_is_missing() -> None:
                live.check_presence()

            self.time.call_at(summary.started_at + GRACE + place * _STAGGER, note_who_is_missing)


def _needs_keeper(game: NewGame) -> bool:
    pace = game.settings.pace
    return pace == "live" or (pace == "untimed" and game.policy.must_attend)


def _rated_as(game: NewGame) -> tuple[Rule, Ladder]:
    return game.settings.rule, ladder_of(game.settings)


def _rated_users(games: Sequence[NewGame]) -> set[int]:
    return {user.id for game in games for user in game.users if not (user.guest or user.is_computer)}


def _begin(started: Started, opening: tuple[Point, ...]) -> _Beginning:
    started, prescribed = prescribed_start(started, opening) if opening else (started, [])
    return started, prescribed, rules.replay([started, *prescribed])
