"""Playing again with the seats exchanged. An offer is a seek, and the database allows one for each game."""

from dataclasses import dataclass, replace

from wuzi.protocol.errors import Rejection
from wuzi.rules import Seat, other
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.lobby.challenges import Challenges
from wuzi.services.lobby.seeks import Seeks
from wuzi.services.play.cache import GameCache
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore, Summary
from wuzi.store.seeks import Alongside, SeekStore
from wuzi.store.users import UserStore

# For this long after a game, a rematch can be offered even to a player who accepts no challenges.
REMATCH_WELCOME = 60 * 60 * 1000


@dataclass(kw_only=True)
class Rematches:
    seeks: Seeks
    challenges: Challenges
    games: GameCache
    computers: ComputerOpponents
    seek_store: SeekStore
    game_store: GameStore
    users: UserStore

    async def offer(self, user: User, game_id: str, seat: Seat | None, alongside: Alongside = None) -> int:
        """Offer a rematch, or agree to the one that the opponent has offered. Gives the game's version."""
        game, seat, version = await self._finished(user, game_id, seat)
        await self.computers.check_available(game.players[other(seat)].user, game.settings)
        try:
            await self._offer(game, seat, alongside)
        except Conflict:  # another offer was made at the same moment, and now it can be seen
            await self._offer(game, seat, alongside)
        return version

    async def answer(
        self, user: User, game_id: str, seat: Seat | None, accept: bool, alongside: Alongside = None
    ) -> int:
        _, _, version = await self._finished(user, game_id, seat)
        offer = await self.seek_store.rematch_offer(game_id)
        if offer is None or offer.user.id == user.id:
            raise Rejection("no_offer", "Your opponent has no rematch offer open.")
        await (self.seeks.accept(user, offer.id, alongside) if accept else self.seeks.decline(user, offer.id))
        return version

    async def _offer(self, game: Summary, seat: Seat, alongside: Alongside) -> None:
        user, opponent = game.players[seat].user, game.players[other(seat)].user
        # In this order, an offer that is accepted between the two reads is seen as one or the other.
        offer = await self.seek_store.rematch_offer(game.id)
        if await self.game_store.rematch_id(game.id):
            raise Rejection("rematch_played", "This game has had its rematch.")
        if offer and offer.user.id == user.id:
            raise Rejection("already_offered", "Your rematch offer is still waiting for an answer.")
        if offer:
            await self.seeks.accept(user, offer.id, alongside)
        elif await self.users.by_id(opponent.id) is None:
            raise Rejection("user_not_found", "Your opponent has deleted their account.")
        else:
            seek = await self.seeks.draft("rematch", user, game.settings, other(seat))
            if seek.created_at > (game.ended_at or 0) + REMATCH_WELCOME and not game.is_solo:
                await self.challenges.check_accepted_by(opponent, user)
            await self.seeks.open(replace(seek, opponent=opponent, rematch_of=game.id), user, alongside)

    async def _finished(self, user: User, game_id: str, seat: Seat | None) -> tuple[Summary, Seat, int]:
        """A game that is over, the user's seat in it, and its version."""
        live = await self.games.current(game_id)
        seat = live.seat_for(user.id, seat)
        if live.game.result is None:
            raise Rejection("game_not_over", "A rematch can be offered once the game is over.")
        if not live.game.policy.may_rematch:
            raise Rejection("no_rematch", "A tournament's game has no rematch. Send a challenge instead.")
        return await self.games.summary(game_id), seat, live.game.version
