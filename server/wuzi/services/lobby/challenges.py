"""Seeks for one opponent: a named user, whoever gets a link, the computer, or oneself on one device."""

from contextlib import suppress
from dataclasses import dataclass, replace

from wuzi.players.levels import level_near
from wuzi.protocol.errors import Rejection
from wuzi.protocol.requests import AnyOpponent, ComputerOpponent, NamedOpponent, SeekRequest
from wuzi.rules import Settings
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.computer.seats import ComputerSeats
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.social.challenge_settings import challenge_refusal
from wuzi.store.db.rows import User
from wuzi.store.following.players import PlayerStore
from wuzi.store.seeks import Seek
from wuzi.store.users import UserStore


@dataclass(kw_only=True)
class Challenges:
    seeks: Seeks
    players: PlayerStore
    users: UserStore
    computers: ComputerOpponents
    computer_seats: ComputerSeats

    async def challenge(self, user: User, request: SeekRequest) -> str:
        seek = await self.seeks.draft("user", user, request.settings, request.seat)
        match wanted := request.opponent:
            case NamedOpponent():
                seek = replace(seek, opponent=await self._named(user, wanted.name, request.settings))
            case ComputerOpponent():
                seek = replace(seek, opponent=await self._computer(wanted, seek))
                if request.player:
                    seek = replace(seek, user=await self._computer(request.player, seek))
                    self.computer_seats.admit_exhibition(user)
            case AnyOpponent(kind="self"):
                seek = replace(seek, opponent=user)
            case _:
                seek = replace(seek, kind="link")
        return await self.seeks.open(seek, user, request.alongside)

    async def check_accepted_by(self, opponent: User, user: User) -> None:
        """The opponent's setting may refuse the user's challenges."""
        if refusal := await self._refusal(opponent, user):
            raise refusal

    async def decline_unwanted(self, user: User) -> None:
        """Decline the waiting challenges that the user's setting would now refuse."""
        for seek in await self.seeks.store.involving(user.id):
            is_challenge = seek.kind == "user" and seek.user.id != user.id
            if is_challenge and await self._refusal(user, seek.user):
                with suppress(Rejection):  # it has just closed
                    await self.seeks.decline(user, seek.id)

    async def _refusal(self, opponent: User, user: User) -> Rejection | None:
        seen = await self.players.one(user.id, opponent.id)
        return challenge_refusal(seen) if seen else None

    async def _computer(self, wanted: ComputerOpponent, seek: Seek) -> User:
        if wanted.engine is not None:
            return await self.computers.engine(wanted.engine, seek.settings)
        return self.computers.at_level(wanted.level or level_near(seek.rating.rating))

    async def _named(self, user: User, name: str, settings: Settings) -> User:
        account = await self.users.by_name(name)
        if account is None:
            raise Rejection("user_not_found", "There is no user by that name.")
        if account.user.id == user.id:
            raise Rejection("own_seek", "You cannot challenge yourself.")
        if settings.rated and (account.user.guest or account.user.is_computer):
            raise Rejection("account_required", "Only a registered user can be challenged to a rated game.")
        await self.check_accepted_by(account.user, user)
        await self.computers.check_available(account.user, settings)
        return account.user
