"""What a leader can do to the accounts of their class, and to no other."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from wuzi.protocol.clubs import MAX_REAL_NAME, PupilChanges, Slip, Slips
from wuzi.protocol.errors import Rejection
from wuzi.services.accounts.accounts import Accounts
from wuzi.services.clubs.access import Access
from wuzi.services.clubs.class_list.cells import clean_real_name
from wuzi.services.clubs.passwords import Passwords
from wuzi.store.clubs.changes import ClubChange
from wuzi.store.clubs.pupils import PupilStore
from wuzi.store.db.rows import User
from wuzi.store.users import name_key


@dataclass(kw_only=True)
class PupilAccounts:
    access: Access
    store: PupilStore
    accounts: Accounts
    passwords: Passwords
    erase: Callable[[User], Awaitable[None]]

    async def edit(self, leader: User, id: str, name: str, form: PupilChanges) -> None:
        given = form.model_dump(exclude_unset=True)
        async with self.access.leading(id, leader) as change:
            (pupil,) = await _pupils(change, [name])
            if "real_name" in given:
                given["real_name"] = clean_real_name(form.real_name)
            if len(given.get("real_name", "")) > MAX_REAL_NAME:
                raise Rejection("invalid_real_name", f"A real name has at most {MAX_REAL_NAME} characters.")
            if given:
                await change.edit_pupil(pupil.id, **given)
                said = {"real_name": "real name", "chat": f"chat {'on' if form.chat else 'off'}"}
                await change.record(leader, "edit_pupil", [pupil], ", ".join(said[each] for each in given))
        self.access.tell(id, [pupil.id])

    async def reset_passwords(self, leader: User, id: str, names: Sequence[str], address: str) -> Slips:
        """They are signed out everywhere."""
        await self.access.as_leader(id, leader)
        known = {name_key(pupil.user.name): pupil for pupil in await self.store.of_club(id)}
        keys = list(dict.fromkeys(map(name_key, names)))
        if not all(key in known for key in keys):
            raise _not_a_pupil()
        passwords = await self.passwords.make(len(keys), leader, address)
        async with self.access.leading(id, leader) as change:
            pupils = await _pupils(change, keys)
            await change.set_passwords({it.id: hash for it, (_, hash) in zip(pupils, passwords, strict=True)})
            await change.record(leader, "reset_password", pupils)
        for pupil in pupils:
            self.accounts.drop_sockets(pupil)
        return Slips(
            items=[
                Slip(name=known[key].user.name, real_name=known[key].real_name, password=password)
                for key, (password, _) in zip(keys, passwords, strict=True)
            ]
        )

    async def release(self, leader: User, id: str, name: str) -> None:
        """The account becomes its user's own, and an ordinary member. The real name is erased."""
        async with self.access.leading(id, leader) as change:
            (pupil,) = await _pupils(change, [name])
            await change.release(pupil.id)
            await change.record(leader, "release_account", [pupil])
        self.access.tell(id, [pupil.id])

    async def delete(self, leader: User, id: str, name: str | None) -> None:
        """Without a name, the whole class."""
        async with self.access.leading(id, leader) as change:
            pupils = await (change.pupils() if name is None else _pupils(change, [name]))
            if pupils:
                await change.record(leader, "delete_account", pupils)
        for pupil in pupils:
            await self.erase(pupil)
        self.access.tell(id)


async def _pupils(change: ClubChange, names: Sequence[str]) -> list[User]:
    """In the order of `names`."""
    found = {name_key(pupil.name): pupil for pupil in await change.pupils(names)}
    if not all(name_key(name) in found for name in names):
        raise _not_a_pupil()
    return [found[name_key(name)] for name in names]


def _not_a_pupil() -> Rejection:
    return Rejection(
        "not_a_pupil", "A leader can do that only to the accounts that were made for this class."
    )
