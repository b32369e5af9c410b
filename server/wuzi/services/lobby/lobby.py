"""The lobby as a client meets it: what is open there, and asking for a game."""

from dataclasses import dataclass, field
from operator import attrgetter

from wuzi.protocol.errors import Rejection
from wuzi.protocol.requests import SeekRequest
from wuzi.protocol.views import LobbyView, SeekView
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
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.membership import Circles, MembershipStore
from wuzi.store.seeks import Seek, SeekStore
from wuzi.system.pacing import OnePerTurn, paced

MAX_LISTED_SEEKS = 200
# Those who share a list of more seeks than this are answered one in each turn of the event loop.
_SHORT_LIST = 20


@dataclass
class _Public:
    """The public seeks, read once for all who ask at the same time, and who among them may meet whom."""

    seeks: list[Seek]
    circles: Circles
    _views: dict[str, SeekView] = field(default_factory=dict)

    def view(self, seek: Seek) -> SeekView:
        if seek.id not in self._views:
            self._views[seek.id] = seek_view(seek)
        return self._views[seek.id]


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

    def __post_init__(self) -> None:
        self._public = SharedRead(self._read_public)
        self._long_lists = OnePerTurn()

    async def watch(self, client: Client, *, slow: bool = False) -> LobbyView:
        client.takes_slow = slow or not client.user.bot
        self.hub.subscribe(client, LOBBY)
        user = client.user
        public = await self._public.get(user.id)
        assert public  # every caller gets it
        own = await self.seek_store.by_or_for(user.id)
        blocked = await self.blocks.blocked_either_way(user.id)
        games = await self.games.unfinished_of(user.id)
        if len(public.seeks) > _SHORT_LIST:
            await self._long_lists.wait()
        seeks = [
            it
            for it in public.seeks
            if it.user.id != user.id and public.circles.may_meet(user.id, it.user.id)
        ]
        seeks = [it for it in seeks + own if it.user.id not in blocked]
        seeks.sort(key=attrgetter("created_at", "id"))
        if not client.takes_slow:
            await self.seeks.decline_unwanted([it for it in seeks if it.opponent == user])
            seeks = [it for it in seeks if it.settings.pace != "slow" or it.user.id == user.id]
        others = [seek for seek in seeks if seek.user.id != user.id]
        # Challenges come first, and waiting seeks and large set-ups last, so that those crowd nothing out.
        others.sort(key=lambda it: (it.kind == "anyone", bool(it.expires_at), it.settings.setup is not None))
        count = how_many_fit(seek.settings for seek in others[:MAX_LISTED_SEEKS])
        unlisted = {seek.id for seek in others[count:]}
        return LobbyView(
            seeks=[public.view(seek) for seek in seeks if seek.id not in unlisted],
            games=[summary_view(game) async for game in paced(games)],
            computer_levels=self.computers.levels,
            engines=list(self.computers.engines),
            announcement=self.announcement.text,
            closed_seeks=self.feed.latest_endings(user.id),
        )

    async def _read_public(self, user_ids: list[int]) -> dict[int, _Public]:
        seeks = await self.seek_store.shown_to_all()
        circles = await self.membership.circles([*user_ids, *(it.user.id for it in seeks)] if seeks else ())
        return dict.fromkeys(user_ids, _Public(seeks, circles))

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
