"""How much room studies may take. All that is in one counts for its owner, whoever wrote it."""

from wuzi.config import LimitSettings
from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_STUDIES
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.rows import User
from wuzi.store.studies.lists import StudyLists

# Milliseconds for which edits go by the last sum of everybody's studies.
_SUM_HOLDS = 10_000
# Taking something away is how room is made, but its undo needs some. So it may go this far past a limit.
SPARE_BYTES = 8 * 2**20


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

    async def check_room_for_studies_of(self, guest: User, account: User) -> None:
        """Taking a guest's studies along must be no way round the account's limits."""
        if not (taken := await self._lists.of_user(guest)):
            return
        both = [*taken, *await self._lists.of_user(account)]
        if len(both) > MAX_STUDIES:
            message = f"Together those are more than {MAX_STUDIES} studies. Delete some first."
            raise Rejection("too_many_studies", message)
        if sum(study.bytes for study in both) > self.of(account):
            message = f"Together those studies take more than {self.of(account):,} bytes. Delete some first."
            raise Rejection("study_quota", message)

    def check(self, owner: User, used: int, added: int, *, takes_away: bool = False) -> None:
        spare = SPARE_BYTES if takes_away else 0
        if used + added > self.of(owner) + spare:
            whose, advice = ("A guest's", ", or register") if owner.guest else ("A user's", "")
            raise Rejection(
                "study_quota",
                f"{whose} studies may take {self.of(owner):,} bytes. These take {used:,}, "
                f"and that needs {added:,} more. Delete a chapter or a study{advice}.",
            )
        if self._in_all + added > self._settings.all_study_bytes + spare:
            raise Rejection(
                "no_room_for_studies",
                f"All studies on this server may take {self._settings.all_study_bytes:,} bytes. "
                "Tell its operator that it is full.",
            )
