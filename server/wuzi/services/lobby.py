"""How two people come to play: public seeks, challenges, invite links, one device, and rematches."""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wuzi.players.levels import level_near
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import SeekClosed, SeekEnding, SeekOpened
from wuzi.protocol.requests import AnyOpponent, ComputerOpponent, NamedOpponent, SeekRequest
from wuzi.protocol.views import LobbyView, SeekKind, SeekView
from wuzi.rules import Seat, Settings, other
from wuzi.services.computer import Computer
from wuzi.services.games import Games
from wuzi.services.hub import LOBBY, Client, Hub, user_topic
from wuzi.services.limits import Limits
from wuzi.services.pairing import best_pair
from wuzi.services.presence import Presence
from wuzi.services.time_source import TimeSource
from wuzi.services.views import seek_view, summary_view
from wuzi.store.database import Conflict
from wuzi.store.games import GameStore, Player, Summary
from wuzi.store.ratings import RatingStore
from wuzi.store.rows import User, new_id
from wuzi.store.seeks import Seek, SeekStore
from wuzi.store.social import SocialStore
from wuzi.store.users import UserStore

SEEK_LIFETIME = 24 * 60 * 60 * 1000
FALLBACK_WAIT = 20_000
MAX_LISTED_SEEKS = 200
_SWEEP = 1000


@dataclass(kw_only=True)
class Lobby:
    time: TimeSource
    hub: Hub
    presence: Presence
    limits: Limits
    games: Games
    computer: Computer
    seek_store: SeekStore
    game_store: GameStore
    user_store: UserStore
    rating_store: RatingStore
    social_store: SocialStore
    # The database settles who gets a seek. The lock keeps what clients are told in the same order.
    _lock: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    def start(self) -> None:
        self.time.every(_SWEEP, self._sweep)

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
        await self._check_can_play(user, settings)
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
        async with self._lock:
            return await self._open(seek)

    async def accept(self, user: User, seek_id: str) -> None:
        async with self._lock:
            await self._accept(user, await self._find(seek_id, user))

    async def decline(self, user: User, seek_id: str) -> None:
        async with self._lock:
            seek = await self._find(seek_id, user)
            if seek.opponent is None or seek.opponent.id != user.id:
                raise Rejection("seek_not_found", "That is not a challenge to you.")
            await self._close(seek, "declined")

    async def cancel(self, user: User, seek_id: str) -> None:
        async with self._lock:
            seek = await self._find(seek_id, user)
            if seek.user.id != user.id:
                raise Rejection("seek_not_found", "That seek is not yours.")
            await self._close(seek, "canceled")

    async def close_all(self, user: User) -> None:
        """Withdraw every seek by or for a user."""
        async with self._lock:
            for seek in await self.seek_store.visible_to(user.id):
                if user.id in (seek.user.id, seek.opponent and seek.opponent.id):
                    await self._close(seek, "canceled")

    async def offer_rematch(self, game: Summary, seat: Seat) -> None:
        """Offer a rematch, or agree to the one that the opponent has offered."""
        user, opponent = game.players[seat].user, game.players[other(seat)].user
        opponent = await self._available(opponent, game.settings)
        async with self._lock:
            if await self.game_store.rematch_id(game.id):
                raise Rejection("rematch_played", "This game has had its rematch.")
            if offer := await self.seek_store.rematch_offer(game.id):
                if offer.user.id == user.id:
                    raise Rejection("already_offered", "Your rematch offer is still waiting for an answer.")
                await self._accept(user, offer)
                return
            await self._check_can_play(user, game.settings)
            if await self.user_store.by_name(opponent.name) is None:
                raise Rejection("user_not_found", "Your opponent has deleted their account.")
            seek = await self._new_seek("rematch", user, game.settings, other(seat), opponent, game.id)
            await self._open(seek)

    async def answer_rematch(self, game: Summary, seat: Seat, accept: bool) -> None:
        user = game.players[seat].user
        async with self._lock:
            offer = await self.seek_store.rematch_offer(game.id)
            if offer is None or offer.user.id == user.id:
                raise Rejection("no_offer", "Your opponent has no rematch offer open.")
            await (self._accept(user, offer) if accept else self._close(offer, "declined"))

    async def _find(self, seek_id: str, asker: User | None) -> Seek:
        """A seek that is open to anyone who has its id, or that concerns `asker`."""
        seek = await self.seek_store.get(seek_id)
        if seek and (seek.opponent is None or (asker and asker.id in (seek.user.id, seek.opponent.id))):
            return seek
        raise _gone()

    async def _check_can_play(self, user: User, settings: Settings) -> None:
        if settings.rated and user.guest:
            raise Rejection("account_required", "Rated games are for registered users.")
        if len(await self.game_store.unfinished(user.id)) >= self.limits.games:
            raise Rejection(
                "too_many_games", f"Finish one of your {self.limits.games} unfinished games first."
            )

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
            rating=await self.rating_store.current(user.id, settings.rule, now),
            settings=settings,
            created_at=now,
            seat=seat,
            opponent=opponent,
            rematch_of=rematch_of,
        )

    async def _open(self, seek: Seek) -> str:
        if seek.opponent and (seek.opponent.id == seek.user.id or seek.opponent.is_computer):
            await self._start(seek, seek.opponent, claimed=[])
            return seek.id
        visible = await self.seek_store.visible_to(seek.user.id)
        own = [other_seek for other_seek in visible if other_seek.user.id == seek.user.id]
        if twin := next((old for old in own if _same_request(old, seek)), None):
            return twin.id
        if len(own) >= self.limits.seeks:
            raise Rejection(
                "too_many_seeks", f"You may have {self.limits.seeks} seeks open. Cancel one first."
            )
        foes = await self.social_store.foes_of(seek.user.id)
        if seek.opponent:
            if seek.opponent.id in foes:
                raise _blocked()
            self.limits.rebuffs.check((seek.user.id, seek.opponent.id))
        await self.seek_store.add(seek)
        self.hub.publish(_audience(seek), SeekOpened(seek=seek_view(seek)), but_not=foes)
        if seek.kind == "anyone":
            await self._pair([*visible, seek])
        return seek.id

    async def _accept(self, user: User, seek: Seek) -> None:
        if seek.user.id == user.id:
            raise Rejection("own_seek", "You cannot accept your own seek.")
        if not seek.welcomes(user):
            raise Rejection("no_bots", "That player has not asked to meet bots.")
        if not self.presence.is_online(seek.user.id):
            if seek.kind == "anyone":
                raise _gone()
            if seek.settings.clock:  # the game would only be aborted, and the invitation used up
                raise Rejection(
                    "opponent_offline", "A timed game can start only while both players are online."
                )
        if user.id in await self.social_store.foes_of(seek.user.id):
            raise _blocked()
        await self._check_can_play(user, seek.settings)
        try:
            await self._start(seek, user, claimed=[seek])
        except Conflict:
            raise _gone() from None

    async def _pair(self, seeks: list[Seek]) -> None:
        """Pair people with each other, and give the computer to those who have waited long enough."""
        pool = [seek for seek in seeks if seek.kind == "anyone" and self.presence.is_online(seek.user.id)]
        feuds = await self.social_store.feuds([seek.user.id for seek in pool])
        while pair := best_pair(pool, feuds, self.time.now()):
            first, second = pair if pair[0].seat is not None else pair[::-1]
            with suppress(Conflict):
                await self._start(first, second.user, claimed=[first, second])
            pool = [seek for seek in pool if seek.user.id not in (first.user.id, second.user.id)]
        for seek in pool:
            if (
                seek.computer_fallback
                and self.computer.levels
                and self.time.now() >= seek.created_at + FALLBACK_WAIT
            ):
                casual = replace(seek, settings=replace(seek.settings, rated=False))
                with suppress(Conflict):  # the user's other seek has just got it
                    await self._start(
                        casual, self.computer.at_level(level_near(seek.rating.rating)), claimed=[seek]
                    )

    async def _start(self, seek: Seek, opponent: User, *, claimed: list[Seek]) -> None:
        """Start the game that `seek` asks for. It takes over the seek's id, so an invite link leads to it."""
        owner, joiner = [await self._player(user, seek.settings) for user in (seek.user, opponent)]
        seat = secrets.randbelow(2) if seek.seat is None else seek.seat
        summary = Summary(
            id=seek.id,
            settings=seek.settings,
            players=(owner, joiner) if seat == 0 else (joiner, owner),
            started_at=self.time.now(),
            rematch_of=seek.rematch_of,
        )
        withdrawn = await self.games.create(summary, [used.id for used in claimed])
        for used in claimed:
            self.hub.publish(_audience(used), SeekClosed(seek=used.id, reason="accepted"))
        for seek_id in withdrawn:
            self.hub.publish(
                [LOBBY, *map(user_topic, summary.user_ids)], SeekClosed(seek=seek_id, reason="canceled")
            )

    async def _player(self, user: User, settings: Settings) -> Player:
        if user.guest or user.is_computer:
            return Player(user, None)
        return Player(
            user, round((await self.rating_store.current(user.id, settings.rule, self.time.now())).rating)
        )

    async def _close(self, seek: Seek, reason: SeekEnding) -> None:
        await self.seek_store.remove(seek.id)
        if seek.opponent and not seek.opponent.bot:  # a bot cannot be pestered, and is often just busy
            self.limits.rebuffs.spend((seek.user.id, seek.opponent.id))
        self.hub.publish(_audience(seek), SeekClosed(seek=seek.id, reason=reason))

    async def _sweep(self) -> None:
        """Drop seeks that are old or whose owners have gone, and pair those whose windows have met."""
        too_old = self.time.now() - SEEK_LIFETIME
        async with self._lock:
            waiting = []
            for seek in await self.seek_store.waiting(links_before=too_old):
                if seek.created_at < too_old or self.presence.is_gone(seek.user.id):
                    await self._close(seek, "expired")
                else:
                    waiting.append(seek)
            await self._pair(waiting)


def _audience(seek: Seek) -> list[str]:
    topics = [user_topic(user.id) for user in (seek.user, seek.opponent) if user]
    return [*topics, LOBBY] if seek.kind == "anyone" else topics


def _same_request(old: Seek, new: Seek) -> bool:
    """Asking twice changes nothing, except that each invite link is for a different friend."""
    terms = [
        (
            seek.kind,
            seek.settings,
            seek.seat,
            seek.opponent,
            seek.rematch_of,
            seek.computer_fallback,
            seek.bots,
        )
        for seek in (old, new)
    ]
    return new.kind != "link" and terms[0] == terms[1]


def _blocked() -> Rejection:
    return Rejection("blocked", "You and that user cannot play each other.")


def _gone() -> Rejection:
    return Rejection("seek_not_found", "That seek has been taken, was withdrawn, or never existed.")
