"""The lobby as a client meets it: what is open there, and asking for a game."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.requests import SeekRequest
from wuzi.protocol.views import LobbyView
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.lobby.announcement import Announcement
from wuzi.services.lobby.challenges import Challenges
from wuzi.services.lobby.feed import SeekFeed
from wuzi.services.lobby.pool import SeekPool
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.lobby.views import seek_view
from wuzi.services.node.hub import LOBBY, Client, Hub
from wuzi.services.play.cache import GameCache
from wuzi.services.play.setups import how_many_fit
from wuzi.services.play.views import summary_view
from wuzi.store.blocks import BlockStore
from wuzi.store.db.rows import User
from wuzi.store.membership import MembershipStore
from wuzi.store.seeks import SeekStore
from wuzi.system.pacing import paced

MAX_LISTED_SEEKS = 200


@dataclass(kw_only=True)
class Lobby:
    pool: SeekPool
    challenges: Challenges
    computers: ComputerOpponents
    announcement: Announcement
    seeks: Seeks
    feed: SeekFeed
    seek_store: SeekStore
    games: GameCache
    blocks: BlockStore
    membership: MembershipStore
    hub: Hub

    async def watch(self, client: Client, *, slow: bool = False) -> LobbyView:
        client.takes_slow = slow or not client.user.bot
        self.hub.subscribe(client, LOBBY)
        blocked = await self.blocks.blocked_either_way(client.user.id)
        seeks = [
            seek for seek in await self.seek_store.visible_to(client.user.id) if seek.user.id not in blocked
        ]
        if not client.takes_slow:
            await self.seeks.decline_unwanted([it for it in seeks if it.opponent == client.user])
            seeks = [it for it in seeks if it.settings.pace != "slow" or it.user.id == client.user.id]
        circles = await self.membership.circles([client.user.id, *(seek.user.id for seek in seeks)])
        seeks = [it for it in seeks if it.kind != "anyone" or circles.may_meet(client.user.id, it.user.id)]
        others = [seek for seek in seeks if seek.user.id != client.user.id]
        # Challenges come first, and waiting seeks and large set-ups last, so that those crowd nothing out.
        others.sort(key=lambda it: (it.kind == "anyone", bool(it.expires_at), it.settings.setup is not None))
        count = how_many_fit(seek.settings for seek in others[:MAX_LISTED_SEEKS])
        unlisted = {seek.id for seek in others[count:]}
        games = await self.games.unfinished_of(client.user.id)
        return LobbyView(
            seeks=[seek_view(seek) for seek in seeks if seek.id not in unlisted],
            games=[summary_view(game) async for game in paced(games)],
            computer_levels=self.computers.levels,
            engines=list(self.computers.engines),
            announcement=self.announcement.text,
            closed_seeks=self.feed.latest_endings(client.user.id),
        )

    def unwatch(self, client: Client) -> None:
        self.hub.unsubscribe(client, LOBBY)

    async def seek(self, user: User, request: SeekRequest) -> str:
        """Open a seek and give its id. One that needs nobody's consent starts its game at once."""
        kind = request.opponent.kind
        if request.settings.rated and (request.seat is not None or kind in ("self", "computer")):
            raise Rejection("invalid_settings", "A rated game needs two people, in seats that nobody chose.")
        if request.player and kind != "computer":
            raise Rejection("invalid_request", "player: A computer takes your seat only against another.")
        return await (self.pool.join if kind == "anyone" else self.challenges.challenge)(user, request)
