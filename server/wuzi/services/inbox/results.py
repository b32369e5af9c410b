"""Putting a game's result in the inbox of a player who may not have seen it."""

from dataclasses import dataclass

from wuzi.rules import SEATS, Seat
from wuzi.services.inbox.items import round_of
from wuzi.services.node.hub import Hub
from wuzi.services.node.inbox_changes import tell_of_inbox
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.notices import GameNotices
from wuzi.store.games import Summary
from wuzi.store.inbox import InboxStore
from wuzi.store.notices import GameNotice


@dataclass(kw_only=True)
class InboxResults:
    store: InboxStore
    presence: Presence
    hub: Hub
    time: TimeSource

    async def follow(self, notices: GameNotices) -> None:
        await notices.follow("inbox", self._on_notice)

    async def _on_notice(self, notice: GameNotice) -> None:
        game = notice.game
        if notice.kind != "ended":
            return
        if told := [game.user_ids[seat] for seat in SEATS if self._is_news(game, seat)]:
            await self.store.add_result(notice, told, self.time.now())
        tell_of_inbox(self.hub, game.user_ids if round_of(game) else told)

    def _is_news(self, game: Summary, seat: Seat) -> bool:
        user = game.players[seat].user
        if user.bot or game.is_solo or game.result is None:
            return False
        # Whoever made five or resigned knows.
        if game.result.reason == ("five" if game.result.winner == seat else "resignation"):
            return False
        return not (game.settings.pace == "live" and self.presence.is_known_online(user.id))
