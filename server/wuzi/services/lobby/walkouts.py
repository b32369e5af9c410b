"""Whoever keeps aborting or leaving games waits a little before meeting somebody again."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import ceil

from wuzi.protocol.errors import Rejection
from wuzi.rules import Ended, Resumed, Seat, other
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.notices import GameNotices
from wuzi.services.play.replay import replay
from wuzi.store.db.rows import User
from wuzi.store.event_log import EventLog
from wuzi.store.games import LOBBY_ORIGIN, Summary
from wuzi.store.notices import GameNotice
from wuzi.store.seekers import Seeker
from wuzi.store.walkouts import WalkoutStore

_MINUTE = 60_000
REMEMBERED_FOR = 24 * 60 * _MINUTE
# For the first walkout past those that are forgiven, the second, and so on.
WAITS = [minutes * _MINUTE for minutes in (1, 2, 4, 8, 15)]
# Aborting is fair once the opponent has let this long pass without a first move.
_PATIENCE = 10_000
# A game with no clock that is aborted later than this was only being tidied away.
_FRESH = 5 * _MINUTE


@dataclass(kw_only=True)
class Walkouts:
    store: WalkoutStore
    log: EventLog
    limits: Limits
    time: TimeSource

    async def follow(self, notices: GameNotices, on_wait: Callable[[User], Awaitable[None]]) -> None:
        """`on_wait` withdraws the seeks of a user who has just earned a wait."""

        async def handle(notice: GameNotice) -> None:
            if notice.kind == "ended" and (seat := await self._who_walked_out(notice.game)) is not None:
                user = notice.game.players[seat].user
                await self.store.add(notice, user.id, notice.game.ended_at or self.time.now())
                if await self._wait(user):
                    await on_wait(user)

        await notices.follow("walkouts", handle)

    async def check(self, user: User, seeker: Seeker) -> None:
        if seeker.walkouts > self.limits.walkouts and (seconds := ceil(await self._wait(user) / 1000)):
            message = f"You have aborted or left several games. You can play somebody again in {seconds} s."
            raise Rejection("pairing_wait", message, seconds)

    async def _wait(self, user: User) -> int:
        now = self.time.now()
        times = await self.store.times(user.id, now - REMEMBERED_FOR)
        excess = len(times) - self.limits.walkouts
        return max(0, times[-1] + WAITS[min(excess, len(WAITS)) - 1] - now) if excess > 0 else 0

    async def _who_walked_out(self, game: Summary) -> Seat | None:
        result = game.result
        if (
            game.origin != LOBBY_ORIGIN
            or game.is_solo
            or not result
            or result.reason not in ("aborted", "left")
        ):
            return None
        *events, ended = await self.log.read(game.id)
        # After an outage, the server cannot tell who left from who could not get back.
        if not isinstance(ended, Ended) or any(isinstance(event, Resumed) for event in events):
            return None
        if result.winner is not None:
            return other(result.winner)
        if (seat := ended.aborted_by) is None or ended.at - game.started_at > _FRESH:
            return None
        before = await replay(events)
        was_kept_waiting = before.to_move != seat and ended.at - before.turn_began >= _PATIENCE
        is_present, is_alone = before.away_since[seat] is None, before.away_since[other(seat)] is not None
        return None if is_present and (is_alone or was_kept_waiting) else seat
