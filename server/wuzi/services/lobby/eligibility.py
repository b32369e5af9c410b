"""Whether a user may start one more game."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Settings
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.play.fair_play import FairPlay
from wuzi.store.db.rows import User
from wuzi.store.games import GameStore


@dataclass(kw_only=True)
class Eligibility:
    games: GameStore
    fair_play: FairPlay
    limits: Limits

    async def check(self, user: User, settings: Settings, *, against_computer: bool = False) -> None:
        if settings.rated and user.guest:
            raise Rejection("account_required", "Rated games are for registered users.")
        unfinished = await self.games.unfinished(user.id)
        if len(unfinished) >= self.limits.games:
            raise over_cap(
                "too_many_games", f"Finish one of your {self.limits.games} unfinished games first."
            )
        if against_computer:
            most = self.limits.computer_games
            if sum(any(player.user.is_computer for player in game.players) for game in unfinished) >= most:
                raise over_cap(
                    "too_many_games", f"Finish one of your {most} games against the computer first."
                )
            if settings.setup:  # the computer's first move would be a hint
                await self.fair_play.check(user.id, settings.size, settings.setup)
