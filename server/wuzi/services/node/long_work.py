"""Work that would hold the event loop, such as converting a file. It is done in another process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from wuzi.protocol.errors import Rejection
from wuzi.records.progress import Progress
from wuzi.runners.task_pool import NoWorker, OutOfMemory, OutOfTime, TaskPool
from wuzi.services.node.limits import Limits, Rate, over_cap

T = TypeVar("T")

_SECONDS_PER_ACTION = 0.1
# More than this is not worth trying in the quick worker.
_LARGE_BYTES = 256 * 1024


@dataclass(frozen=True)
class _Meter:
    rate: Rate
    address: str
    may_refuse: bool

    def check(self) -> None:
        if self.may_refuse:
            self.rate.check(self.address)

    def charge(self, seconds: float) -> None:
        if actions := int(seconds / _SECONDS_PER_ACTION):
            self.rate.spend(self.address, actions)


class LongWork:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._pool = TaskPool(seconds=limits.settings.work_seconds, memory=limits.settings.work_bytes)

    async def run(
        self,
        call: Callable[[], T],
        address: str,
        *,
        size: int = 0,
        may_refuse: bool = True,
        progress: Progress | None = None,
    ) -> T:
        """What `call` returns or raises, as in `TaskPool.run`. `size` is that of its input, in bytes.

        Its CPU time counts toward the address's limit on files. `may_refuse` is false for a part of an answer
        that has begun, which goes on past that limit.
        """
        meter, settings = _Meter(self._limits.files, address, may_refuse), self._limits.settings
        try:
            return await self._pool.run(call, address, meter, is_large=size > _LARGE_BYTES, progress=progress)
        except OutOfTime:
            cap = f"{settings.work_seconds:g} s of work"
        except OutOfMemory:
            cap = f"{settings.work_bytes // 2**20} MB of memory"
        except NoWorker:
            raise over_cap("server_busy", "The server is busy with other files. Try again.") from None
        raise Rejection("too_much_work", f"That takes more than the {cap} that one request may have.")

    async def close(self) -> None:
        await self._pool.close()
