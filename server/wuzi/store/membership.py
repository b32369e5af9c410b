"""Who is in which club, and the rules that classes set, for the features that must hold to them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import bindparam, select

from wuzi.store.db.database import Database
from wuzi.store.db.rows import User, read_user
from wuzi.store.db.shared_read import SharedRead
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.clubs import club_members, clubs, pupils

_member, _pupil = club_members.c, pupils.c
_AT_ONCE = 500

# Every seek and chat line needs these, and building a statement costs more than running it.
_RULES = (
    select(_pupil.user_id, _pupil.club_id, clubs.c.pupils_chat & _pupil.chat, clubs.c.pupils_kept)
    .join(clubs, clubs.c.id == _pupil.club_id)
    .where(_pupil.user_id.in_(bindparam("users", expanding=True)))
)
_KEPT_CLUBS_OF = (
    select(_member.club_id, _member.user_id, _pupil.user_id.is_not(None))
    .join(clubs)
    .outerjoin(pupils)
    .where(clubs.c.pupils_kept, _member.user_id.in_(bindparam("users", expanding=True)))
)


class PupilRules(NamedTuple):
    """A pupil who is `kept` plays only the members of their club."""

    club: str
    chat: bool
    kept: bool


@dataclass(frozen=True, slots=True)
class Circles:
    """For each pupil who is kept to their club, its members."""

    members: dict[int, set[int]] = field(default_factory=dict)

    def may_meet(self, first: int, second: int) -> bool:
        return self._allows(first, second) and self._allows(second, first)

    def _allows(self, user_id: int, opponent_id: int) -> bool:
        return user_id not in self.members or opponent_id in self.members[user_id]


class MembershipStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rules = SharedRead(self.rules_of)

    async def role(self, club_id: str, user_id: int) -> str | None:
        """`leader` or `member`, or None for somebody who is not in the club."""
        if not club_id.isprintable():
            return None
        query = select(_member.role).where(_member.club_id == club_id, _member.user_id == user_id)
        async with self._database.read() as connection:
            role: str | None = await connection.scalar(query)
        return role

    async def member_ids(self, club_id: str) -> set[int]:
        async with self._database.read() as connection:
            return set(await connection.scalars(select(_member.user_id).where(_member.club_id == club_id)))

    async def first_leader(self, club_id: str) -> User | None:
        """The one who has been in the club longest, and is not banned."""
        query = select(users).join(club_members).order_by(_member.joined_at, users.c.id).limit(1)
        leads = _member.club_id == club_id, _member.role == "leader", ~users.c.banned
        async with self._database.read() as connection:
            return next(map(read_user, (await connection.execute(query.where(*leads))).mappings()), None)

    async def without_chat(self, user_ids: Sequence[int]) -> set[int]:
        """The pupils among these whose chat is off."""
        found = set[int]()
        for start in range(0, len(user_ids), _AT_ONCE):
            rules = await self.rules_of(user_ids[start : start + _AT_ONCE])
            found.update(id for id, each in rules.items() if not each.chat)
        return found

    async def pupils_led_by(self, leader_id: int) -> set[int]:
        led = select(_member.club_id).where(_member.user_id == leader_id, _member.role == "leader")
        async with self._database.read() as connection:
            return set(await connection.scalars(select(_pupil.user_id).where(_pupil.club_id.in_(led))))

    async def rules(self, user_id: int) -> PupilRules | None:
        """None for somebody who is no pupil."""
        return await self._rules.get(user_id)

    async def rules_of(self, user_ids: Collection[int]) -> dict[int, PupilRules]:
        if not user_ids:
            return {}
        async with self._database.read() as connection:
            rows = await connection.execute(_RULES, {"users": list(user_ids)})
        return {id: PupilRules(club, bool(chat), kept) for id, club, chat, kept in rows}

    async def circles(self, user_ids: Collection[int]) -> Circles:
        """As far as they concern these users."""
        if len(set(user_ids)) < 2:
            return Circles()
        async with self._database.read() as connection:
            rows = await connection.execute(_KEPT_CLUBS_OF, {"users": list(set(user_ids))})
        circles, by_club = Circles(), dict[str, set[int]]()
        for club_id, user_id, is_pupil in rows:
            by_club.setdefault(club_id, set()).add(user_id)
            if is_pupil:
                circles.members[user_id] = by_club[club_id]
        return circles
