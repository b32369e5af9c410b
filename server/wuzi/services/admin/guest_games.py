"""A guest who signs in to an account may take their games along."""

from dataclasses import dataclass

from wuzi.services.accounts.accounts import Accounts
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.lobby.eligibility import Eligibility
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.social.renames import Renames
from wuzi.services.study.saved.quota import Quota
from wuzi.store.db.rows import User
from wuzi.store.maintenance.guest_games import GuestGameStore


@dataclass(kw_only=True)
class GuestGames:
    store: GuestGameStore
    accounts: Accounts
    games: GameCache
    renames: Renames
    removal: UserRemoval
    eligibility: Eligibility
    study_quota: Quota
    time: TimeSource

    async def take_along(self, guest: User, account: User) -> None:
        """Unfinished games go on under the account. What the guest still has under way is given up."""
        await self.eligibility.check_room_for_games_of(guest, account)
        await self.study_quota.check_room_for_studies_of(guest, account)
        if not await self.store.move(guest, account, self.time.now()):
            return
        await self.games.reseat(guest.id)
        await self.accounts.refresh_sockets(guest.id)
        await self.removal.withdraw(guest)
        await self.renames.announce(guest, account)
