"""The users that the computer plays as: one for each level, and one for each external engine."""

from dataclasses import dataclass
from pathlib import Path

from wuzi.protocol.errors import Rejection
from wuzi.rules import Settings
from wuzi.runners.player_process import PlayerFailure
from wuzi.runners.pool import Pool
from wuzi.services.accounts.names import COMPUTER_PREFIX
from wuzi.services.computer.external_engine import ExternalEngine
from wuzi.services.node.workers import require_pool
from wuzi.store.db.rows import User
from wuzi.store.users import UserStore


@dataclass(kw_only=True)
class ComputerOpponents:
    """`users` also has engines that are no longer configured, since their games may be unfinished."""

    pool: Pool | None
    users: dict[int, User]
    engines: dict[str, ExternalEngine]

    @classmethod
    async def load(
        cls, *, store: UserStore, pool: Pool | None, engine_paths: dict[str, Path], now: int
    ) -> "ComputerOpponents":
        engines = {name: ExternalEngine(name, path, pool.size) for name, path in engine_paths.items() if pool}
        for name in engines:
            await store.add_engine(name, COMPUTER_PREFIX + name, now)
        return cls(pool=pool, users={user.id: user for user in await store.computers()}, engines=engines)

    async def close(self) -> None:
        for engine in self.engines.values():
            await engine.close()

    @property
    def levels(self) -> list[int]:
        """Those that can be played, so none while the computer is turned off."""
        return sorted(
            user.computer_level for user in self.users.values() if user.computer_level and self.pool
        )

    def at_level(self, level: int) -> User:
        require_pool(self.pool)
        return next(user for user in self.users.values() if user.computer_level == level)

    async def engine(self, name: str, settings: Settings) -> User:
        """The user of an external engine, once it has shown that it can play by these settings."""
        require_pool(self.pool)
        if name not in self.engines:
            raise Rejection("user_not_found", "This server has no engine by that name.")
        try:
            await self.engines[name].check(settings.rule, settings.size)
        except PlayerFailure as failure:
            raise Rejection("engine_failed", str(failure)) from None
        return next(user for user in self.users.values() if user.engine == name)

    async def check_available(self, user: User, settings: Settings) -> None:
        """Refuse a computer that is turned off or cannot play by these settings. Any other user passes."""
        if user.engine:
            await self.engine(user.engine, settings)
        elif user.computer_level:
            require_pool(self.pool)
