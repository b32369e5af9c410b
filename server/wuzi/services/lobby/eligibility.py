"""Whether a user may start one more game, and against whom."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Settings
from wuzi.services.accounts.pupils import kept_to_class
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.play.fair_play import FairPlay
from wuzi.store.db.rows import User
from wuzi.store.games import LOBBY_ORIGIN, GameStore, Summary
from wuzi.store.membership import MembershipStore
from wuzi.store.seekers import Seeker


@dataclass(kw_only=True)
class Eligibility:
    games: GameStore
    fair_play: FairPlay
    membership: MembershipStore
    limits: Limits

    async def check(
        self, user: User, seeker: Seeker, settings: Settings, *, against_computer: bool = False
    ) -> None:
        if seeker.is_closed:
            raise Rejection("not_signed_in", "This account has been banned or deleted.")
        if settings.rated and user.guest:
            raise Rejection("account_required", "Rated games are for registered users.")
        most = self.limits.slow_games if settings.pace == "slow" else self.limits.games
        needs_look = seeker.unfinished_games >= (1 if against_computer else most)
        unfinished = await self.games.unfinished_in_brief(user.id) if needs_look else []
        slow, others = _counted(unfinished)
        if settings.pace == "slow":
            if slow >= self.limits.slow_games:
                raise over_cap(
                    "too_many_games", f"Finish one of your {self.limits.slow_games} slow games first."
                )
        elif others >= self.limits.games:
            raise over_cap(
                "too_many_games", f"Finish one of your {self.limits.games} unfinished games first."
            )
        if against_computer:
            most = self.limits.computer_games
            if _against_computer(unfinished) >= most:
                raise over_cap(
                    "too_many_games", f"Finish one of your {most} games against the computer first."
                )
            await self.fair_play.check_policies(unfinished)  # its replies could be copied

    async def check_setup_for_computer(self, user: User, settings: Settings) -> None:
        """The computer's first move would be a hint."""
        if settings.setup:
            await self.fair_play.check(user.id, settings.size, settings.setup)

    async def check_may_meet(self, user: User, *opponents: User) -> None:
        """The computer is open to everybody, a pupil who is kept to a class included."""
        others = {each.id for each in opponents if not each.is_computer} - {user.id}
        circles = await self.membership.circles([user.id, *others])
        if not all(circles.may_meet(user.id, other) for other in others):
            raise kept_to_class()

    async def check_room_for_games_of(self, guest: User, account: User) -> None:
        """Taking a guest's games along must be no way round a class's rules, or the limits on games."""
        if taken := await self.games.unfinished(guest.id):
            players = (player.user for game in taken for player in game.players)
            await self.check_may_meet(account, *(each for each in players if each.id != guest.id))
            both = {game.id: game for game in (*taken, *await self.games.unfinished(account.id))}.values()
            slow, others = _counted(both)
            if (
                slow > self.limits.slow_games
                or others > self.limits.games
                or _against_computer(both) > self.limits.computer_games
            ):
                raise over_cap(
                    "too_many_games", "Together those are too many unfinished games. End some first."
                )


def _counted(games: Collection[Summary]) -> tuple[int, int]:
    """How many count as slow games, and as others. A tournament's slow games do not count."""
    slow = [game for game in games if game.settings.pace == "slow"]
    return sum(game.origin == LOBBY_ORIGIN for game in slow), len(games) - len(slow)


def _against_computer(games: Iterable[Summary]) -> int:
    return sum(any(player.user.is_computer for player in game.players) for game in games)
