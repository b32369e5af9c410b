"""Acting on what an operator writes into the database, and keeping it tidy."""

import logging
from dataclasses import dataclass, field

from wuzi.config import Config
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Announced
from wuzi.rules import Refusal
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.accounts.names import clean_name
from wuzi.services.lobby.lobby import Lobby
from wuzi.services.play.cache import Games
from wuzi.services.play.live_game import Surroundings
from wuzi.store.cleanup import Cleanup
from wuzi.store.db.database import Conflict
from wuzi.store.operator import Order, OrderStore
from wuzi.store.users import UserStore

logger = logging.getLogger(__name__)

_POLL = 1000
# Long enough for every node that is running to have seen a change.
_CHANGES_KEPT = 60_000
_HOUR = 3_600_000
_DAY = 24 * _HOUR


@dataclass(kw_only=True)
class Operator:
    config: Config
    around: Surroundings
    accounts: Accounts
    games: Games
    lobby: Lobby
    orders: OrderStore
    users: UserStore
    cleanup: Cleanup
    _seen_at: dict[int, int] = field(default_factory=dict, init=False)

    async def start(self) -> None:
        time = self.around.time
        await self._poll()
        time.every(_POLL, self._poll)
        time.call_at(time.now() + _CHANGES_KEPT, self._clean_up)  # a club's laptop may never run for an hour
        time.every(_HOUR, self._clean_up)

    async def _poll(self) -> None:
        orders, now = await self.orders.current(), self.around.time.now()
        if orders.announcement != self.lobby.announcement:
            self.lobby.announcement = orders.announcement
            frame = Announced(text=orders.announcement).frame()
            for client in self.around.presence.clients():
                client.send(frame)

        for user_id in {user_id for id, user_id in orders.changes.items() if id not in self._seen_at}:
            account = await self.accounts.reread(user_id)
            if account and account.banned:
                await self.accounts.withdraw(account.user)
        self._seen_at = {id: self._seen_at.get(id, now) for id in orders.changes}

        if self.around.heartbeat.is_leader:
            for order in orders.commands:
                outcome = await self._obey(order)
                await self.orders.answer(order, outcome)
                logger.info(
                    "An operator's command was answered.", extra=order._asdict() | {"outcome": outcome}
                )
            if old := [id for id, at in self._seen_at.items() if at < now - _CHANGES_KEPT]:
                await self.orders.forget(old)

    async def _obey(self, order: Order) -> str:
        try:
            if order.command == "abort":
                await (await self.games.open(order.target.strip())).call_off()
                return "done"
            account = await self.users.by_name(order.target.strip())
            if account is None or account.user.is_computer:
                return "failed: There is no user by that name."
            await self.users.rename(account.user, clean_name(order.argument or ""))
        except Conflict:
            return "failed: Somebody has that name already."
        except (Rejection, Refusal) as error:
            return f"failed: {error}"
        except (ValueError, LookupError):
            return "failed: The game's log is damaged. See wuzi db check."
        return "done"

    async def _clean_up(self) -> None:
        if self.around.heartbeat.is_leader:
            now, online = self.around.time.now(), {user.id for user in self.around.presence.online_users()}
            await self.cleanup.idle_guests(now - self.config.guest_days * _DAY, online)
            await self.cleanup.old_chat(now - self.config.chat_days * _DAY)
            await self.cleanup.expired_tokens(now)
