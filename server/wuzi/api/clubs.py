"""Routes and socket requests for clubs and classes."""

from typing import Annotated

from fastapi import Query, Request, Response

from wuzi.api.context import Caller, Services, Use, address_of, required
from wuzi.api.downloads import download_headers
from wuzi.api.routers import api_router
from wuzi.protocol.clubs import (
    ClubCatalog,
    ClubChanges,
    ClubClosing,
    ClubCode,
    ClubEntries,
    ClubGames,
    ClubPage,
    ClubQuery,
    ClubSummary,
    ClubUsers,
    ClubView,
    ListOptions,
    ListPreview,
    MemberPage,
    MemberRole,
    NewClub,
    OwnClubs,
    PupilChanges,
    PupilNames,
    Pupils,
    Slips,
    WholeClub,
)
from wuzi.protocol.requests import ClubChatRequest, ClubRequest
from wuzi.protocol.rest import MAX_PAGE, Leaderboard
from wuzi.protocol.tournaments import EntryCode, Joining, TournamentPage, TournamentQuery
from wuzi.rules import Rule
from wuzi.services.accounts.accounts import Identity
from wuzi.services.clubs.browsing import club_summary
from wuzi.services.clubs.clubs import CATALOG
from wuzi.services.node.hub import Client
from wuzi.store.db.rows import User

router = api_router("clubs")

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Options = Annotated[ListOptions, Query()]

_LIST = {"requestBody": {"required": True, "content": {"text/csv": {"schema": {}}}}}


@router.get("/catalog/clubs")
async def club_catalog() -> ClubCatalog:
    return CATALOG


@router.get("/clubs")
async def clubs(query: Annotated[ClubQuery, Query()], services: Use) -> ClubPage:
    """Largest first. Classes are not listed."""
    return await services.clubs.browsing.clubs(query)


@router.get("/me/clubs")
async def own_clubs(caller: Caller, services: Use) -> OwnClubs:
    return await services.clubs.browsing.own(required(caller).user)


@router.post("/clubs", status_code=201)
async def found_club(form: NewClub, caller: Caller, services: Use) -> ClubView:
    """You become its leader."""
    user = required(caller).user
    return await services.clubs.browsing.club(user, await services.clubs.founding.found(user, form))


@router.post("/clubs/find")
async def find_club(form: ClubCode, request: Request, caller: Caller, services: Use) -> ClubSummary:
    """The club that has this code. You do not join it."""
    user = required(caller).user
    return club_summary(await services.clubs.members.find(user, form.code, address_of(request)))


@router.get("/clubs/{id}")
async def club(id: str, caller: Caller, services: Use) -> ClubView:
    return await services.clubs.browsing.club(_user(caller), id)


@router.patch("/clubs/{id}")
async def edit_club(id: str, form: ClubChanges, caller: Caller, services: Use) -> ClubView:
    await services.clubs.founding.edit(required(caller).user, id, form)
    return await services.clubs.browsing.club(_user(caller), id)


@router.post("/clubs/{id}/close", status_code=204)
async def close_club(id: str, caller: Caller, services: Use, closing: ClubClosing | None = None) -> None:
    await services.clubs.founding.close(required(caller).user, id, closing or ClubClosing())


@router.post("/clubs/{id}/join")
async def join_club(
    id: str, request: Request, caller: Caller, services: Use, joining: Joining | None = None
) -> ClubView:
    code = joining.code if joining else None
    await services.clubs.members.join(required(caller).user, id, code, address_of(request))
    return await services.clubs.browsing.club(_user(caller), id)


@router.post("/clubs/{id}/leave", status_code=204)
async def leave_club(id: str, caller: Caller, services: Use) -> None:
    """You are withdrawn from its tournaments too."""
    await services.clubs.members.leave(required(caller).user, id)


@router.get("/clubs/{id}/code")
async def club_code(id: str, caller: Caller, services: Use) -> EntryCode:
    """For leaders."""
    return EntryCode(code=await services.clubs.founding.code(required(caller).user, id))


@router.post("/clubs/{id}/code")
async def change_club_code(id: str, caller: Caller, services: Use) -> EntryCode:
    return EntryCode(code=await services.clubs.founding.change_code(required(caller).user, id))


@router.get("/clubs/{id}/members")
async def club_members(
    id: str, caller: Caller, services: Use, cursor: str | None = None, limit: Limit = 100
) -> MemberPage:
    """In order of joining."""
    return await services.clubs.browsing.members(_user(caller), id, cursor, limit)


@router.put("/clubs/{id}/members/{name}", status_code=204)
async def set_club_role(id: str, name: str, form: MemberRole, caller: Caller, services: Use) -> None:
    await services.clubs.members.set_role(required(caller).user, id, name, form.role)


@router.delete("/clubs/{id}/members/{name}", status_code=204)
async def remove_member(id: str, name: str, caller: Caller, services: Use) -> None:
    """They cannot join again until a leader readmits them."""
    await services.clubs.members.remove(required(caller).user, id, name)


@router.get("/clubs/{id}/removed")
async def removed_members(id: str, caller: Caller, services: Use) -> ClubUsers:
    """For leaders."""
    return await services.clubs.browsing.removed(required(caller).user, id)


@router.delete("/clubs/{id}/removed/{name}", status_code=204)
async def readmit_member(id: str, name: str, caller: Caller, services: Use) -> None:
    """They may join again."""
    await services.clubs.members.readmit(required(caller).user, id, name)


@router.get("/clubs/{id}/online")
async def members_online(id: str, caller: Caller, services: Use) -> ClubUsers:
    return await services.clubs.browsing.online(_user(caller), id)


@router.get("/clubs/{id}/leaderboards/{rule}")
async def club_leaderboard(
    id: str,
    rule: Rule,
    caller: Caller,
    services: Use,
    bots: bool = False,
    cursor: str | None = None,
    limit: Limit = 50,
) -> Leaderboard:
    return await services.clubs.browsing.leaderboard(_user(caller), id, rule, bots, cursor, limit)


@router.get("/clubs/{id}/games")
async def club_games(
    id: str, caller: Caller, services: Use, cursor: str | None = None, limit: Limit = 20
) -> ClubGames:
    """Those of the last 90 days between two members, newest first."""
    return await services.clubs.browsing.games(_user(caller), id, cursor, limit)


@router.get("/clubs/{id}/tournaments")
async def club_tournaments(
    id: str, query: Annotated[TournamentQuery, Query()], caller: Caller, services: Use
) -> TournamentPage:
    return await services.clubs.browsing.tournaments(_user(caller), id, query)


@router.post("/clubs/{id}/tournaments/{tournament}/entries")
async def enter_club(
    id: str, tournament: str, caller: Caller, services: Use, form: WholeClub | None = None
) -> ClubEntries:
    """Enter every member. A rated tournament only invites those who are not your pupils."""
    return await services.clubs.enter(required(caller).user, id, tournament, form or WholeClub())


@router.post("/clubs/{id}/accounts/preview", openapi_extra=_LIST)
async def preview_class_list(
    id: str, options: Options, request: Request, caller: Caller, services: Use
) -> ListPreview:
    """How the class list in the body would be read. Nothing is made."""
    return await services.clubs.enrolling.preview(required(caller).user, id, await request.body(), options)


@router.post("/clubs/{id}/accounts", status_code=201, openapi_extra=_LIST)
async def make_accounts(id: str, options: Options, request: Request, caller: Caller, services: Use) -> Slips:
    """From a class list's file, with the columns `name` and optionally `real name`."""
    leader, data = required(caller).user, await request.body()
    return await services.clubs.enrolling.enroll(leader, id, data, options, address_of(request))


@router.get("/clubs/{id}/accounts")
async def pupils(id: str, caller: Caller, services: Use) -> Pupils:
    """For leaders: each pupil's real name, games, ratings and last visit."""
    return await services.clubs.progress.table(required(caller).user, id)


@router.get("/clubs/{id}/accounts.csv", response_class=Response)
async def pupils_file(id: str, caller: Caller, services: Use) -> Response:
    leader = required(caller).user
    headers = download_headers((await services.clubs.access.as_leader(id, leader)).name, ".csv", "text/csv")
    return Response(await services.clubs.progress.file(leader, id), headers=headers)


@router.patch("/clubs/{id}/accounts/{name}", status_code=204)
async def edit_pupil(id: str, name: str, form: PupilChanges, caller: Caller, services: Use) -> None:
    await services.clubs.pupils.edit(required(caller).user, id, name, form)


@router.post("/clubs/{id}/passwords")
async def reset_pupil_passwords(
    id: str, form: PupilNames, request: Request, caller: Caller, services: Use
) -> Slips:
    """These pupils get new passwords, and are signed out everywhere."""
    leader = required(caller).user
    return await services.clubs.pupils.reset_passwords(leader, id, form.names, address_of(request))


@router.post("/clubs/{id}/accounts/{name}/release", status_code=204)
async def release_pupil(id: str, name: str, caller: Caller, services: Use) -> None:
    """The account becomes its user's own, for good. The real name is erased."""
    await services.clubs.pupils.release(required(caller).user, id, name)


@router.delete("/clubs/{id}/accounts/{name}", status_code=204)
async def delete_pupil(id: str, name: str, caller: Caller, services: Use) -> None:
    await services.clubs.pupils.delete(required(caller).user, id, name)


async def answer(request: ClubRequest | ClubChatRequest, client: Client, services: Services) -> None:
    """A request on the socket."""
    chat = services.clubs.chat
    match request.type:
        case "watch_club":
            await chat.join(client, request.club)
        case "unwatch_club":
            chat.leave(client, request.club)
        case "club_chat":
            await chat.say(client.user, request.club, request.text)


def _user(caller: Identity | None) -> User | None:
    return caller.user if caller else None
