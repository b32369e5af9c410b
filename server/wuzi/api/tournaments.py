"""Routes and socket requests for tournaments. Reading needs no token."""

from typing import Annotated

from fastapi import Query, Request, Response
from fastapi.responses import StreamingResponse

from wuzi.api.context import Caller, Services, Use, address_of, required
from wuzi.api.downloads import download_headers
from wuzi.api.routers import api_router
from wuzi.protocol.requests import TournamentChatRequest, TournamentRequest
from wuzi.protocol.rest import MAX_PAGE
from wuzi.protocol.tournaments import (
    BoardResult,
    Crosstable,
    DirectorMessage,
    EntryCode,
    FixedBoards,
    Joining,
    LogPage,
    NewTournament,
    OwnTournaments,
    PlacingPage,
    PlayerNames,
    RoundStart,
    RoundView,
    TournamentCatalog,
    TournamentChanges,
    TournamentPage,
    TournamentQuery,
    TournamentSummary,
    TournamentView,
    Wall,
)
from wuzi.records import FORMATS
from wuzi.services.node.hub import Client

router = api_router("tournaments")

Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]

# A large answer counts as one request for every this many bytes.
_BYTES_PER_REQUEST = 4000


@router.get("/catalog/tournaments")
async def tournament_catalog(services: Use) -> TournamentCatalog:
    """The formats, tie-breaks, named openings and limits."""
    return services.tournaments.catalog


@router.get("/tournaments")
async def tournaments(query: Annotated[TournamentQuery, Query()], services: Use) -> TournamentPage:
    """Open ones come soonest first, and others latest first."""
    return await services.tournaments.browsing.tournaments(query)


@router.get("/me/tournaments")
async def own_tournaments(caller: Caller, services: Use) -> OwnTournaments:
    """The unfinished ones that you direct, play in or are invited to."""
    return await services.tournaments.browsing.own(required(caller).user)


@router.get("/users/{name}/tournaments")
async def placings(name: str, services: Use, cursor: str | None = None, limit: Limit = 20) -> PlacingPage:
    """The user's results in finished tournaments, latest first."""
    user = (await services.history.account(name)).user
    return await services.tournaments.browsing.placings(user, cursor, limit)


@router.post("/tournaments", status_code=201)
async def create_tournament(form: NewTournament, caller: Caller, services: Use) -> TournamentView:
    """You become its director. To play as well, join it."""
    return await (await services.tournaments.organizing.create(required(caller).user, form)).view()


@router.get("/tournaments/{id}", response_model=TournamentView)
async def tournament(id: str, request: Request, services: Use) -> Response:
    return _json(await (await services.tournaments.states.current(id)).json(), request, services)


@router.patch("/tournaments/{id}")
async def edit_tournament(
    id: str, form: TournamentChanges, caller: Caller, services: Use
) -> TournamentSummary:
    return (await services.tournaments.organizing.edit(required(caller).user, id, form)).summary


@router.get("/tournaments/{id}/rounds/{round}")
async def tournament_round(id: str, round: int, services: Use) -> RoundView:
    return await services.tournaments.browsing.round(id, round)


@router.get("/tournaments/{id}/crosstable", response_model=Crosstable)
async def crosstable(
    id: str, request: Request, services: Use, cursor: str | None = None, limit: Limit = 100
) -> Response:
    """The standings, with each player's rounds."""
    return _json(await services.tournaments.browsing.crosstable(id, cursor, limit), request, services)


@router.get("/tournaments/{id}/wall", response_model=Wall)
async def wall(id: str, request: Request, services: Use) -> Response:
    """Every game of the round, for a screen that has no socket."""
    return _json(await services.tournaments.walls.whole(id), request, services)


@router.get("/tournaments/{id}/log")
async def tournament_log(id: str, services: Use, cursor: str | None = None, limit: Limit = 50) -> LogPage:
    """What the directors and the server have done, newest first."""
    return await services.tournaments.browsing.log(id, cursor, limit)


@router.get("/tournaments/{id}/standings.csv", response_class=Response)
async def standings_file(id: str, request: Request, services: Use) -> Response:
    snapshot = await services.tournaments.states.current(id)
    services.limits.files.take(address_of(request))
    headers = download_headers(snapshot.tournament.plan.name, ".csv", "text/csv")
    return Response(await services.tournaments.exports.standings(snapshot), headers=headers)


@router.get("/tournaments/{id}/record", response_class=StreamingResponse)
async def tournament_record(id: str, request: Request, services: Use) -> StreamingResponse:
    """Every game so far, by round and board, as one SGF collection."""
    snapshot, sgf = await services.tournaments.states.current(id), FORMATS["sgf"]
    services.limits.downloads.take(address_of(request))
    headers = download_headers(snapshot.tournament.plan.name, sgf.suffix, sgf.media_type)
    return StreamingResponse(
        services.tournaments.exports.every_game(snapshot, address_of(request)), headers=headers
    )


@router.post("/tournaments/{id}/join")
async def join_tournament(
    id: str, request: Request, caller: Caller, services: Use, joining: Joining | None = None
) -> TournamentSummary:
    """Enter, or say that you are back after a withdrawal or a missed game."""
    user, code = required(caller).user, joining.code if joining else None
    return (await services.tournaments.entries.join(user, id, code, address_of(request))).summary


@router.post("/tournaments/{id}/withdraw")
async def withdraw(id: str, caller: Caller, services: Use) -> TournamentSummary:
    """You are not paired again. A game that has started goes on."""
    return (await services.tournaments.entries.withdraw(required(caller).user, id)).summary


@router.post("/tournaments/{id}/start", response_model=TournamentView)
async def start_round(
    id: str, request: Request, caller: Caller, services: Use, start: RoundStart | None = None
) -> Response:
    """Pair the next round and start its games. This also ends a pause."""
    started = await services.tournaments.rounds.start(
        required(caller).user, id, start.round if start else None
    )
    return _json(await started.json(), request, services)


@router.post("/tournaments/{id}/pause")
async def pause_tournament(id: str, caller: Caller, services: Use) -> TournamentSummary:
    """No round starts by itself. Games that have started go on."""
    return (await services.tournaments.directing.set_paused(required(caller).user, id, True)).summary


@router.post("/tournaments/{id}/resume")
async def resume_tournament(id: str, caller: Caller, services: Use) -> TournamentSummary:
    return (await services.tournaments.directing.set_paused(required(caller).user, id, False)).summary


@router.post("/tournaments/{id}/end")
async def end_tournament(id: str, caller: Caller, services: Use) -> TournamentSummary:
    """The standings become final. Games that still run are called off, and count for nobody."""
    return (await services.tournaments.directing.end(required(caller).user, id)).summary


@router.post("/tournaments/{id}/players")
async def add_players(id: str, players: PlayerNames, caller: Caller, services: Use) -> TournamentSummary:
    """Enter players, or bring back those who are paused, withdrawn or removed."""
    return (await services.tournaments.entries.add(required(caller).user, id, players.names)).summary


@router.delete("/tournaments/{id}/players/{name}")
async def remove_player(id: str, name: str, caller: Caller, services: Use) -> TournamentSummary:
    """Their results stay, and they cannot join again by themselves."""
    return (await services.tournaments.entries.remove(required(caller).user, id, name)).summary


@router.get("/tournaments/{id}/pairing")
async def next_pairing(id: str, caller: Caller, services: Use) -> RoundView:
    """For directors: the next round as it would start now."""
    return await services.tournaments.rounds.preview(required(caller).user, id)


@router.put("/tournaments/{id}/pairing")
async def fix_pairing(id: str, boards: FixedBoards, caller: Caller, services: Use) -> RoundView:
    """Fix some or all of the next round's boards, in place of any fixed before. Gives the whole round."""
    return await services.tournaments.rounds.fix(required(caller).user, id, boards)


@router.put("/tournaments/{id}/rounds/{round}/boards/{board}")
async def set_result(
    id: str, round: int, board: int, result: BoardResult, caller: Caller, services: Use
) -> TournamentSummary:
    """Set or correct a result. A game that still runs is called off. Ratings do not change."""
    directing = services.tournaments.directing
    return (await directing.set_result(required(caller).user, id, round, board, result)).summary


@router.post("/tournaments/{id}/messages")
async def post_message(id: str, message: DirectorMessage, caller: Caller, services: Use) -> TournamentSummary:
    return (
        await services.tournaments.directing.post_message(required(caller).user, id, message.text)
    ).summary


@router.get("/tournaments/{id}/code")
async def entry_code(id: str, caller: Caller, services: Use) -> EntryCode:
    """For directors."""
    return EntryCode(code=await services.tournaments.organizing.code(required(caller).user, id))


@router.post("/tournaments/{id}/code")
async def change_entry_code(id: str, caller: Caller, services: Use) -> EntryCode:
    return EntryCode(code=await services.tournaments.organizing.change_code(required(caller).user, id))


async def answer(
    request: TournamentRequest | TournamentChatRequest, client: Client, services: Services
) -> None:
    """A request on the socket."""
    tournaments, id = services.tournaments, request.tournament
    match request.type:
        case "watch_tournament":
            await tournaments.watch(client, id)
        case "unwatch_tournament":
            tournaments.unwatch(client, id)
        case "watch_wall":
            await tournaments.walls.join(client, id)
        case "unwatch_wall":
            tournaments.walls.leave(client, id)
        case "tournament_chat":
            await tournaments.chat.say(client.user, id, request.text)


def _json(body: bytes, request: Request, services: Services) -> Response:
    if extra := len(body) // _BYTES_PER_REQUEST:
        services.limits.requests.spend(address_of(request), extra)
    return Response(body, media_type="application/json")
