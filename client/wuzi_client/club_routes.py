"""The methods of `Rest` for clubs and classes. `id` is always the club's."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal

from wuzi.protocol.clubs import (
    ClubCatalog,
    ClubEntries,
    ClubGames,
    ClubPage,
    ClubRole,
    ClubSummary,
    ClubUsers,
    ClubView,
    ListPreview,
    MemberPage,
    MemberView,
    OwnClubs,
    Pupils,
    PupilView,
    Slip,
    Slips,
)
from wuzi.protocol.rest import Leaderboard, Standing
from wuzi.protocol.tournaments import EntryCode, TournamentPage, TournamentStatus, TournamentSummary
from wuzi.protocol.views import GameSummary, UserView
from wuzi.rules import Rule
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import encode, given, parse


class ClubRoutes(BaseRest):
    async def club_catalog(self) -> ClubCatalog:
        """The limits."""
        return await self._get(ClubCatalog, "/catalog/clubs")

    def clubs(self, search: str | None = None) -> AsyncIterator[ClubSummary]:
        """Largest first. Classes are not listed."""
        return self._pages(ClubPage, "/clubs", {"search": search})

    async def own_clubs(self) -> OwnClubs:
        return await self._get(OwnClubs, "/me/clubs")

    async def club(self, id: str) -> ClubView:
        return await self._get(ClubView, _under(id))

    def club_members(self, id: str) -> AsyncIterator[MemberView]:
        return self._pages(MemberPage, _under(id, "members"), {})

    async def members_online(self, id: str) -> list[UserView]:
        return (await self._get(ClubUsers, _under(id, "online"))).items

    def club_leaderboard(self, id: str, rule: Rule | str, *, bots: bool = False) -> AsyncIterator[Standing]:
        return self._pages(Leaderboard, _under(id, "leaderboards", rule), {"bots": bots})

    def club_games(self, id: str) -> AsyncIterator[GameSummary]:
        """The finished ones of the last 90 days between two members, newest first."""
        return self._pages(ClubGames, _under(id, "games"), {})

    async def club_games_playing(self, id: str) -> list[GameSummary]:
        return (await self._get(ClubGames, _under(id, "games"))).playing

    def club_tournaments(
        self, id: str, status: TournamentStatus | None = None
    ) -> AsyncIterator[TournamentSummary]:
        return self._pages(TournamentPage, _under(id, "tournaments"), {"status": status})

    async def find_club(self, code: str) -> ClubSummary:
        """The club that has this code, to join with it."""
        return await self._post(ClubSummary, "/clubs/find", {"code": code})

    async def join_club(self, id: str, code: str | None = None) -> ClubView:
        return await self._post(ClubView, _under(id, "join"), given(code=code))

    async def leave_club(self, id: str) -> None:
        await self._call("POST", _under(id, "leave"))

    async def found_club(self, name: str, **fields: object) -> ClubView:
        """`fields` are the route's, such as `entry="open"` or `pupils_kept=True`."""
        return await self._post(ClubView, "/clubs", {"name": name} | fields)

    async def edit_club(self, id: str, **fields: object) -> ClubView:
        """What is left out stays as it is."""
        return await self._send(ClubView, "PATCH", _under(id), fields)

    async def close_club(self, id: str, pupils: Literal["release", "delete"] | None = None) -> None:
        await self._call("POST", _under(id, "close"), content=encode({"pupils": pupils}))

    async def club_code(self, id: str) -> str:
        return (await self._get(EntryCode, _under(id, "code"))).code

    async def change_club_code(self, id: str) -> str:
        return (await self._post(EntryCode, _under(id, "code"), {})).code

    async def set_club_role(self, id: str, name: str, role: ClubRole) -> None:
        await self._call("PUT", _under(id, "members", name), content=encode({"role": role}))

    async def remove_member(self, id: str, name: str) -> None:
        """They cannot join again until `readmit_member`."""
        await self._call("DELETE", _under(id, "members", name))

    async def removed_members(self, id: str) -> list[UserView]:
        return (await self._get(ClubUsers, _under(id, "removed"))).items

    async def readmit_member(self, id: str, name: str) -> None:
        await self._call("DELETE", _under(id, "removed", name))

    async def enter_club(self, id: str, tournament: str, *, leaders: bool = False) -> ClubEntries:
        """Enter every member. A rated tournament only invites those who are not your pupils."""
        return await self._post(
            ClubEntries, _under(id, "tournaments", tournament, "entries"), {"leaders": leaders}
        )

    async def preview_class_list(self, id: str, content: bytes | str, **options: str) -> ListPreview:
        """How `make_accounts` would read the list. Nothing is made."""
        return parse(ListPreview, await self._send_list(_under(id, "accounts", "preview"), content, options))

    async def make_accounts(self, id: str, content: bytes | str, **options: str) -> list[Slip]:
        """From a file's bytes, or a pasted list. `options` are `columns`, `separator` and `encoding`."""
        return parse(Slips, await self._send_list(_under(id, "accounts"), content, options)).items

    async def pupils(self, id: str) -> list[PupilView]:
        return (await self._get(Pupils, _under(id, "accounts"))).items

    async def pupils_file(self, id: str) -> bytes:
        """CSV. Write the bytes as they are, since Excel needs the byte order mark."""
        return (await self._call("GET", f"{_under(id)}/accounts.csv")).content

    async def edit_pupil(
        self, id: str, name: str, *, real_name: str | None = None, chat: bool | None = None
    ) -> None:
        await self._call(
            "PATCH", _under(id, "accounts", name), content=encode(given(real_name=real_name, chat=chat))
        )

    async def reset_pupil_passwords(self, id: str, names: Sequence[str]) -> list[Slip]:
        """They are signed out everywhere."""
        return (await self._post(Slips, _under(id, "passwords"), {"names": names})).items

    async def release_pupil(self, id: str, name: str) -> None:
        """The account becomes its user's own, for good."""
        await self._call("POST", _under(id, "accounts", name, "release"))

    async def delete_pupil(self, id: str, name: str) -> None:
        await self._call("DELETE", _under(id, "accounts", name))

    async def _send_list(self, path: str, content: bytes | str, options: dict[str, str]) -> object:
        if isinstance(content, str):
            content, options = content.encode(), options | {"encoding": "utf-8"}
        return read_json(await self._call("POST", path, options, content))


def _under(id: str, *parts: str) -> str:
    return path_of("clubs", id, *parts)
