"""The seeks that this node has shown to its clients, so that finding nothing to do needs no query.

Invite links and settled seeks are left out, since there may be very many. Users' names here may be out of
date, so a game starts only from seeks that have been read again.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice

from wuzi.rules import Settings
from wuzi.services.lobby.pairing import kind_of
from wuzi.store.seeks import Seek


@dataclass(slots=True)
class Rivals:
    """The public seeks with one choice of settings. Those of each kind are in a queue."""

    by_kind: dict[Hashable, dict[str, Seek]] = field(default_factory=dict)
    # No two of them fit before this time. Any change makes it 0.
    quiet_until: float = 0

    def earliest(self, count: int, wanted: Callable[[Seek], bool]) -> list[Seek]:
        """So many of each kind."""
        return [it for alike in self.by_kind.values() for it in islice(filter(wanted, alike.values()), count)]

    def are_earliest(self, seeks: list[Seek], count: int) -> bool:
        """Whether `earliest` passed over none to give these."""
        return seeks == self.earliest(count, lambda _: True)

    def send_back(self, count: int) -> None:
        """From each queue longer than `count`, half so many, so that any two neighbors come up together."""
        for alike in self.by_kind.values():
            if len(alike) > count:
                for seek_id in [*islice(alike, count // 2)]:
                    alike[seek_id] = alike.pop(seek_id)


class OpenSeeks:
    def __init__(self) -> None:
        self.by_id: dict[str, Seek] = {}
        self.by_user: dict[int, dict[str, Seek]] = {}
        self.by_settings: dict[Settings, Rivals] = {}
        # False until the database has been read, after a start.
        self.is_complete = False
        self._kinds: dict[str, Hashable] = {}

    def of_users(self, user_ids: Iterable[int]) -> list[Seek]:
        return [seek for user_id in user_ids for seek in self.by_user.get(user_id, {}).values()]

    def add(self, seek: Seek, kept_in: str | None) -> None:
        self.by_id[seek.id] = seek
        self.by_user.setdefault(seek.user.id, {})[seek.id] = seek
        if seek.kind == "anyone":
            kind = self._kinds[seek.id] = kind_of(seek, kept_in)
            rivals = self.by_settings.setdefault(seek.settings, Rivals())
            rivals.by_kind.setdefault(kind, {})[seek.id] = seek
            rivals.quiet_until = 0

    def remove(self, seek_id: str) -> None:
        if (seek := self.by_id.pop(seek_id, None)) is None:
            return
        del self.by_user[seek.user.id][seek_id]
        if not self.by_user[seek.user.id]:
            del self.by_user[seek.user.id]
        if seek.kind == "anyone":
            rivals, kind = self.by_settings[seek.settings], self._kinds.pop(seek_id)
            rivals.quiet_until = 0
            del rivals.by_kind[kind][seek_id]
            if not rivals.by_kind[kind]:
                del rivals.by_kind[kind]
            if not rivals.by_kind:
                del self.by_settings[seek.settings]
