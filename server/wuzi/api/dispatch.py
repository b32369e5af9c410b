"""Which service answers each socket request."""

from collections.abc import Callable
from typing import NamedTuple, assert_never

from wuzi import rules
from wuzi.api import clubs, studies, tournaments
from wuzi.api.context import Services
from wuzi.protocol.messages import ChatOk, CommandOk, LobbyOk, Ok, RematchOk, SeekOk, WatchOk
from wuzi.protocol.requests import (
    AnalyzeRequest,
    AnswerRequest,
    AttendRequest,
    BareRequest,
    BareTurnRequest,
    ChatRequest,
    ClubChatRequest,
    ClubRequest,
    ColorRequest,
    DeclareRequest,
    GameRequest,
    HintRequest,
    OfferRequest,
    PlayRequest,
    PointRequest,
    ProposeRequest,
    QuitRequest,
    Request,
    ReviewRequest,
    SeekReplyRequest,
    SeekRequest,
    StudyRequest,
    TournamentChatRequest,
    TournamentRequest,
    UnwatchRequest,
    WatchChatRequest,
    WatchLobbyRequest,
    WatchRematchRequest,
    WatchRequest,
)
from wuzi.protocol.views import View
from wuzi.services.node.hub import Client

_BARE_COMMANDS: dict[str, Callable[[int], rules.Command]] = {
    "pass": lambda version: rules.Move(version, None),
    "claim_foul": rules.ClaimFoul,
    "redo": rules.Redo,
    "change_sides": rules.ChangeSides,
}


class Timing(NamedTuple):
    """When a request arrived, and the round trip to its sender."""

    arrived: int
    lag: int


async def dispatch(request: Request, client: Client, timing: Timing, services: Services) -> list[View]:
    """Carry out a request. The last of the messages returned is its `ok`."""
    watching, lobby, seeks = services.watching, services.lobby, services.seeks
    match request:
        case GameRequest():
            return [CommandOk(id=request.id, version=await _play(request, client, timing, services))]
        case WatchRequest():
            missed, game = await watching.watch(client, request.game, request.after)
            return [*missed, WatchOk(id=request.id, version=game.version, game=game)]
        case WatchRematchRequest():
            return [RematchOk(id=request.id, rematch=await watching.watch_rematch(client, request.game))]
        case AttendRequest():
            services.presence.attend(client, request.game)
        case HintRequest():
            return [await services.hints.hint(client.user, request)]
        case AnalyzeRequest():
            await services.analysis.analyze(client, request)
        case ReviewRequest():
            await services.reviews.review(client, request)
        case UnwatchRequest():
            watching.unwatch(client, request.game)
            services.chat.leave(client, request.game)
        case WatchChatRequest():
            room, lines = await services.chat.join(client, request.game)
            return [ChatOk(id=request.id, room=room, lines=lines)]
        case ChatRequest():
            await services.chat.say(client.user, request.game, request.text)
        case SeekRequest():
            return [SeekOk(id=request.id, seek=await lobby.seek(client.user, request))]
        case SeekReplyRequest():
            if request.type == "accept":
                await seeks.accept(client.user, request.seek, request.alongside)
            else:
                close = seeks.decline if request.type == "decline" else seeks.cancel
                await close(client.user, request.seek)
        case TournamentRequest() | TournamentChatRequest():
            await tournaments.answer(request, client, services)
        case ClubRequest() | ClubChatRequest():
            await clubs.answer(request, client, services)
        case StudyRequest():
            await studies.answer(request, client, services)
        case WatchLobbyRequest():
            return [LobbyOk(id=request.id, lobby=await lobby.watch(client, slow=request.slow))]
        case BareRequest():
            if request.type == "unwatch_lobby":
                lobby.unwatch(client)
            elif request.type != "ping":
                services.engine_jobs.leave(client, "review" if request.type == "stop_review" else "analysis")
        case _:
            assert_never(request)
    return [Ok(id=request.id)]


async def _play(request: PlayRequest, client: Client, timing: Timing, services: Services) -> int:
    command: rules.Command
    match request:
        case PointRequest():
            command = (rules.Move if request.type == "move" else rules.Select)(request.version, request.point)
        case BareTurnRequest():
            command = _BARE_COMMANDS[request.type](request.version)
        case ColorRequest():
            command = rules.ChooseColor(request.version, request.color)
        case DeclareRequest():
            command = rules.Declare(request.version, request.count)
        case ProposeRequest():
            command = rules.Propose(request.version, request.points)
        case QuitRequest():
            command = rules.Resign() if request.type == "resign" else rules.Abort()
        case OfferRequest() if request.kind != "rematch":
            command = rules.Offer(request.kind)
        case AnswerRequest() if request.kind != "rematch":
            command = rules.Answer(request.kind, request.accept)
        case _:
            return await _rematch(request, client, services)
    live = await services.games.open_to_play(request.game, client.user.id)
    if isinstance(command, rules.Offer):
        await services.blocking.check_may_offer(client.user, live)
    seq = live.game.seq
    version = await live.command(client.user.id, request.seat, command, timing.lag, timing.arrived)
    if live.game.seq == seq:  # a move that was sent again, which could be repeated without end
        services.limits.messages.take(client.user.id)
    return version


async def _rematch(request: OfferRequest | AnswerRequest, client: Client, services: Services) -> int:
    rematches = services.rematches
    if isinstance(request, OfferRequest):
        return await rematches.offer(client.user, request.game, request.seat, request.alongside)
    return await rematches.answer(client.user, request.game, request.seat, request.accept, request.alongside)
