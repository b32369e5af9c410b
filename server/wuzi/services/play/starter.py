"""The one way in which a game starts, whichever feature wants it."""

from dataclasses import dataclass
from typing import TypeVar

from wuzi import rules
from wuzi.rules import Policy, Settings, Started
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.listeners import notify
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.feed import GameCreated, GameFeed
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore, Origin, SeatedUser, Summary
from wuzi.store.ratings import RatingStore

T = TypeVar("T")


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
        first, second = [await self._seated(user, settings) for user in users]
        summary = Summary(
            id=game_id,
            settings=settings,
            players=(first, second),
            started_at=self.time.now(),
            origin=origin,
            rematch_of=rematch_of,
            keeper=self.heartbeat.node if settings.clock else None,
        )
        started = Started(at=summary.started_at, settings=settings, solo=summary.is_solo, policy=policy)
        # Reserved first, because a poll of the database could find the game before this task goes on.
        is_reserved = self.feed.reserve_announcement(game_id)
        try:
            outcome = await self.store.create(summary, started, along_with)
        except BaseException:
            if is_reserved:
                self.feed.cancel_announcement(game_id)
            raise
        self.feed.tell_nodes(GameCreated(summary, started))
        live = self.games.add(summary, rules.start(started))
        notify((self.feed.announce,), summary, live.game)
        live.note_start_shown()
        if rematch_of:
            self.feed.announce_rematch(rematch_of, game_id)
        return outcome

    async def _seated(self, user: User, settings: Settings) -> SeatedUser:
        if user.guest or user.is_computer:
            return SeatedUser(user, None)
        rating = await self.ratings.current(user.id, settings.rule, self.time.now())
        return SeatedUser(user, round(rating.rating))
