"""How two people come to play: public seeks, challenges, invite links, one device, and rematches."""

from contextlib import suppress
from dataclasses import dataclass, replace

from wuzi.players.levels import level_near
from wuzi.protocol.errors import Rejection
from wuzi.protocol.requests import AnyOpponent, ComputerOpponent, NamedOpponent, SeekRequest
from wuzi.protocol.views import LobbyView, SeekKind, SeekView
from wuzi.rules import Rating, Seat, Settings, other
from wuzi.services.computer.seats import Computer
from wuzi.services.lobby.seeks import Matchmaker, gone
from wuzi.services.node.hub import LOBBY, Client, Hub
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.views import seek_view, summary_view
from wuzi.store.chat import SocialStore
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User, new_id
from wuzi.store.games import GameStore, Summary
from wuzi.store.ratings import RatingStore
from wuzi.store.seeks import Seek, SeekStore
from wuzi.store.users import UserStore

MAX_LISTED_SEEKS = 200


@dataclass(kw_only=True)
class Lobby:
    time: TimeSource
    hub: Hub
    matchmaker: Matchmaker
    computer: Computer
    seek_store: SeekStore
    game_store: GameStore
    user_store: UserStore
    rating_store: RatingStore
    social_store: SocialStore
    announcement: str | None = None

    async def watch(self, client: Client) -> LobbyView:
        self.hub.subscribe(client, LOBBY)
        foes = await self.social_store.foes_of(client.user.id)
        seeks = [
            seek for seek in await self.seek_store.visible_to(client.user.id) if seek.user.id not in foes
        ]
        others = [seek for seek in seeks if seek.kind == "anyone" and seek.user.id != client.user.id]
        unlisted = {seek.id for seek in others[MAX_LISTED_SEEKS:]}
        seeks = [seek for seek in seeks if seek.id not in unlisted]
        games = await self.game_store.unfinished(client.user.id)
        return LobbyView(
            seeks=[*map(seek_view, seeks)],
            games=[*map(summary_view, games)],
            computer_levels=self.computer.levels,
            engines=self.computer.engines,
            announcement=self.announcement,
        )

    def unwatch(self, client: Client) -> None:
        self.hub.unsubscribe(client, LOBBY)

    async def invitation(self, seek_id: str) -> SeekView:
        return seek_view(await self._find(seek_id, None))

    async def seek(self, user: User, request: SeekRequest) -> str:
        """Open a seek and give its id. One that needs nobody's consent starts its game at once."""
        settings, wanted = request.settings, request.opponent
        if settings.rated and (request.seat is not None or wanted.kind in ("self", "computer")):
            raise Rejection("invalid_settings", "A rated game needs two people, in seats that nobody chose.")
        if request.player and wanted.kind != "computer":
            raise Rejection("invalid_request", "player: A computer takes your seat only against another.")
        seek = await self._new_seek("user", user, settings, request.seat, None)
        match wanted:
            case NamedOpponent():
                seek = replace(seek, opponent=await self._challenged(user, wanted.name, settings))
            case ComputerOpponent():
                seek = replace(seek, opponent=await self._computer(wanted, seek))
                if request.player:
                    seek = replace(seek, user=await self._computer(request.player, seek))
                    self.computer.admit_exhibition(user)
            case AnyOpponent(kind="self"):
                seek = replace(seek, opponent=user)
            case AnyOpponent(kind="link"):
                seek = replace(seek, kind="link")
            case _:
                fallback = request.computer_fallback and bool(self.computer.levels)
                seek = replace(seek, kind="anyone", computer_fallback=fallback, bots=request.bots)
        against_computer = bool(seek.opponent and seek.opponent.is_computer)
        async with self.matchmaker.lock:
            await self.matchmaker.check_can_play(user, settings, against_computer=against_computer)
            return await self.matchmaker.open(seek)

    async def accept(self, user: User, seek_id: str) -> None:
        async with self.matchmaker.lock:
            await self.matchmaker.accept(user, await self._find(seek_id, user))

    async def decline(self, user: User, seek_id: str) -> None:
        async with self.matchmaker.lock:
            seek = await self._find(seek_id, user)
            if seek.opponent is None or seek.opponent.id != user.id:
                raise Rejection("seek_not_found", "That is not a challenge to you.")
            await self.matchmaker.close(seek, "declined")

    async def cancel(self, user: User, seek_id: str) -> None:
        async with self.matchmaker.lock:
            seek = await self._find(seek_id, user)
            if seek.user.id != user.id:
                raise Rejection("seek_not_found", "That seek is not yours.")
            await self.matchmaker.close(seek, "canceled")

    async def close_all(self, user: User) -> None:
        """Withdraw every seek by or for a user."""
        async with self.matchmaker.lock:
            for seek in await self.seek_store.visible_to(user.id):
                if user.id in (seek.user.id, seek.opponent and seek.opponent.id):
                    with suppress(Rejection):  # another node was first
                        await self.matchmaker.close(seek, "canceled")

    async def offer_rematch(self, game: Summary, seat: Seat) -> None:
        """Offer a rematch, or agree to the one that the opponent has offered."""
        user, opponent = game.players[seat].user, game.players[other(seat)].user
        opponent = await self._available(opponent, game.settings)
        async with self.matchmaker.lock:
            if await self.game_store.rematch_id(game.id):
                raise Rejection("rematch_played", "This game has had its rematch.")
            if offer := await self.seek_store.rematch_offer(game.id):
                if offer.user.id == user.id:
                    raise Rejection("already_offered", "Your rematch offer is still waiting for an answer.")
                await self.matchmaker.accept(user, offer)
                return
            await self.matchmaker.check_can_play(user, game.settings, against_computer=opponent.is_computer)
            if await self.user_store.by_name(opponent.name) is None:
                raise Rejection("user_not_found", "Your opponent has deleted their account.")
            seek = await self._new_seek("rematch", user, game.settings, other(seat), opponent, game.id)
            with suppress(Conflict):  # the opponent has offered one this instant, on another node
                await self.matchmaker.open(seek)
                return
        await self.offer_rematch(game, seat)

    async def answer_rematch(self, game: Summary, seat: Seat, accept: bool) -> None:
        user = game.players[seat].user
        async with self.matchmaker.lock:
            offer = await self.seek_store.rematch_offer(game.id)
            if offer is None or offer.user.id == user.id:
                raise Rejection("no_offer", "Your opponent has no rematch offer open.")
            await (
                self.matchmaker.accept(user, offer) if accept else self.matchmaker.close(offer, "declined")
            )

    async def _find(self, seek_id: str, asker: User | None) -> Seek:
        """A seek that is open to anyone who has its id, or that concerns `asker`."""
        seek = await self.seek_store.get(seek_id)
        if seek and (seek.opponent is None or (asker and asker.id in (seek.user.id, seek.opponent.id))):
            return seek
        raise gone()

    async def _computer(self, wanted: ComputerOpponent, seek: Seek) -> User:
        if wanted.engine is not None:
            return await self.computer.engine(wanted.engine, seek.settings)
        return self.computer.at_level(wanted.level or level_near(seek.rating.rating))

    async def _challenged(self, user: User, name: str, settings: Settings) -> User:
        account = await self.user_store.by_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        if account.user.id == user.id:
            raise Rejection("own_seek", "You cannot challenge yourself.")
        if settings.rated and (account.user.guest or account.user.is_computer):
            raise Rejection("account_required", "Only a registered user can be challenged to a rated game.")
        return await self._available(account.user, settings)

    async def _available(self, user: User, settings: Settings) -> User:
        """The user, unless it is a computer that is turned off or cannot play by these settings."""
        if user.engine:
            return await self.computer.engine(user.engine, settings)
        return self.computer.at_level(user.computer_level) if user.computer_level else user

    async def _new_seek(
        self,
        kind: SeekKind,
        user: User,
        settings: Settings,
        seat: Seat | None,
        opponent: User | None,
        rematch_of: str | None = None,
    ) -> Seek:
        now = self.time.now()
        return Seek(
            id=new_id(),
            kind=kind,
            user=user,
            rating=Rating() if user.guest else await self.rating_store.current(user.id, settings.rule, now),
            settings=settings,
            created_at=now,
            seat=seat,
            opponent=opponent,
            rematch_of=rematch_of,
        )
