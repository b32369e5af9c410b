"""How much room studies may take. All that is in one counts for its owner, whoever wrote it."""

from wuzi.config import LimitSettings
from wuzi.protocol.errors import Rejection
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.rows import User
from wuzi.store.studies.lists import StudyLists

# Milliseconds for which edits go by the last sum of everybody's studies.
_SUM_HOLDS = 10_000


class Quota:
    def __init__(self, lists: StudyLists, settings: LimitSettings, time: TimeSource) -> None:
        self._lists = lists
        self._settings = settings
        self._time = time
        self._in_all, self._summed_at = 0, -_SUM_HOLDS

    def of(self, user: User) -> int:
        return self._settings.guest_study_bytes if user.guest else self._settings.study_bytes

    async def look_at_server(self, *, afresh: bool) -> None:
        """Call it before the transaction that will `check`."""
        if afresh or self._time.now() - self._summed_at >= _SUM_HOLDS:
            self._in_all, self._summed_at = await self._lists.bytes_used(None), self._time.now()

    def check(self, owner: User, used: int, added: int) -> None:
        if used + added > self.of(owner):
            whose = "A guest's" if owner.guest else "A user's"
            raise Rejection(
                "study_quota",
                f"{whose} studies may take {self.of(owner):,} bytes. These take {used:,}, "
                f"and that needs {added:,} more.",
            )
        if self._in_all + added > self._settings.all_study_bytes:
            raise Rejection(
                "study_quota",
                f"All studies on this server may take {self._settings.all_study_bytes:,} bytes.",
            )
