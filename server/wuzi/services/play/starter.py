"""The one way in which a game starts, whichever feature wants it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from wuzi import rules
from wuzi.rules import Point, Policy, Settings, Started
from wuzi.rules.prescribing import prescribed_start
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.listeners import notify
from wuzi.services.node.presence import GRACE
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import GameCreated, GameFeed
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore, Origin, SeatedUser, Summary
from wuzi.store.ratings import RatingStore

T = TypeVar("T")

_AT_ONCE = 5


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
        ratings = {
            rule: await self.ratings.rounded(_rated_users(games), rule)
            for rule in {game.settings.rule for game in games}
        }
        now, made = self.time.now(), list[GameCreated]()
        async for game in _unhurried(games):
            made.append(self._create(game, ratings[game.settings.rule], now))
        # Reserved first, because a poll of the database could find a game before this task goes on.
        reserved = [game.id for game in games if self.feed.reserve_announcement(game.id)]
        try:
            outcome = await self.store.create([(each.summary, each.events) for each in made], along_with)
        except BaseException:
            for game_id in reserved:
                self.feed.cancel_announcement(game_id)
            raise
        async for created in _unhurried(made):
            self._announce(created)
        return outcome

    def _create(self, game: NewGame, ratings: dict[int, int], now: int) -> GameCreated:
        first, second = (SeatedUser(user, ratings.get(user.id)) for user in game.users)
        must_attend = game.policy.must_attend
        summary = Summary(
            id=game.id,
            settings=game.settings,
            players=(first, second),
            started_at=now,
            origin=game.origin,
            rematch_of=game.rematch_of,
            keeper=self.heartbeat.node if game.settings.clock or must_attend else None,
        )
        # A solo game has hints and changes of sides, which have no place where the result matters to others.
        started = Started(
            at=now, settings=game.settings, solo=summary.is_solo and not must_attend, policy=game.policy
        )
        return GameCreated(
            summary, *(prescribed_start(started, game.opening) if game.opening else (started, ()))
        )

    def _announce(self, created: GameCreated) -> None:
        summary = created.summary
        self.feed.tell_nodes(created)
        live = self.games.add(summary, rules.replay(created.events))
        notify((self.feed.announce,), summary, live.game)
        live.note_start_shown()
        if summary.rematch_of:
            self.feed.announce_rematch(summary.rematch_of, summary.id)
        if live.game.policy.must_attend:

            async def note_who_is_missing() -> None:
                live.check_presence()

            self.time.call_at(summary.started_at + GRACE, note_who_is_missing)


def _rated_users(games: Sequence[NewGame]) -> set[int]:
    return {user.id for game in games for user in game.users if not (user.guest or user.is_computer)}


async def _unhurried(items: Sequence[T]) -> AsyncIterator[T]:
    """Other games' moves get a turn in between."""
    for index, item in enumerate(items):
        if index and index % _AT_ONCE == 0:
            await asyncio.sleep(0)
        yield item
