"""Acting on what an operator writes into the database: announcements, changes to users, and commands."""

import logging
from dataclasses import dataclass, field

from wuzi.protocol.errors import Rejection
from wuzi.rules import Refusal
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.accounts.user_text import tidy
from wuzi.services.admin.removal import UserRemoval
from wuzi.services.lobby.announcement import Announcement
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.store.db.database import Conflict
from wuzi.store.operator import OperatorCommand, OperatorStore
from wuzi.store.users import UserStore

logger = logging.getLogger(__name__)

_POLL = 1000
# Long enough for every node that is running to have seen a change.
_CHANGES_KEPT = 60_000


@dataclass(kw_only=True)
class Operator:
    store: OperatorStore
    users: UserStore
    accounts: Accounts
    removal: UserRemoval
    games: GameCache
    announcement: Announcement
    heartbeat: Heartbeat
    time: TimeSource
    _change_seen_at: dict[int, int] = field(default_factory=dict, init=False)

    async def start(self) -> None:
        await self._poll()
        self.time.every(_POLL, self._poll)

    async def _poll(self) -> None:
        pending = await self.store.pending()
        self.announcement.show(pending.announcement and _tidy_lines(pending.announcement))
        await self._apply_user_changes(pending.changes)
        for command in pending.commands if self.heartbeat.is_leader else ():
            outcome = await self._carry_out(command)
            await self.store.answer(command, outcome)
            logger.info("An operator's command was answered.", extra=command._asdict() | {"outcome": outcome})

    async def _apply_user_changes(self, changes: dict[int, int]) -> None:
        now, seen_at = self.time.now(), self._change_seen_at
        for user_id in {user_id for id, user_id in changes.items() if id not in seen_at}:
            account = await self.accounts.refresh_sockets(user_id)
            if account and account.user.guest:
                await self.games.reseat(user_id)
            if account and account.banned:
                await self.removal.withdraw(account.user)
        self._change_seen_at = {id: seen_at.get(id, now) for id in changes}
        old = [id for id, at in self._change_seen_at.items() if at < now - _CHANGES_KEPT]
        if old and self.heartbeat.is_leader:
            await self.store.remove_changes(old)

    async def _carry_out(self, command: OperatorCommand) -> str:
        try:
            if command.command == "abort":
                await (await self.games.open(command.target.strip())).call_off()
                return "done"
            account = await self.users.by_name(command.target.strip())
            if account is None or account.user.is_computer:
                return "failed: There is no user by that name."
            await self.accounts.rename(account.user, command.argument or "")
        except Conflict:
            return "failed: Somebody has that name already."
        except (Rejection, Refusal) as error:
            return f"failed: {error}"
        except (ValueError, LookupError):
            return "failed: The game's log is damaged. See wuzi db check."
        return "done"


def _tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines()))
