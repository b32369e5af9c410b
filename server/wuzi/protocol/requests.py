"""What a client may send over the socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from wuzi.protocol.errors import Rejection, explain
from wuzi.protocol.study import MAX_LINES, CentralSquare, Position
from wuzi.rules import Color, Point, Seat, Settings
from wuzi.rules.openings import OpeningAction

RequestId = int | Annotated[str, Field(max_length=100)]
OfferKind = Literal["undo", "draw", "rematch"]
# The live games that may run beside the one asked for. Null allows any, and a list makes a seek exclusive.
Alongside = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=100)] | None


class _Request(BaseModel):
    id: RequestId


class AnyOpponent(BaseModel):
    kind: Literal["anyone", "link", "self"]


class NamedOpponent(BaseModel):
    kind: Literal["user"]
    name: str


class ComputerOpponent(BaseModel):
    """An `engine` is named as the lobby lists it."""

    kind: Literal["computer"]
    level: Annotated[int, Field(ge=1, le=8)] | None = None
    engine: str | None = None


class SeekRequest(_Request):
    # Every field has a default, so a misspelled one would otherwise start the wrong game.
    model_config = ConfigDict(extra="forbid")

    type: Literal["seek"]
    settings: Settings = Settings()
    seat: Seat | None = None
    opponent: Annotated[AnyOpponent | NamedOpponent | ComputerOpponent, Field(discriminator="kind")] = (
        AnyOpponent(kind="anyone")
    )
    computer_fallback: bool = True
    bots: bool = False
    # Takes the seeker's own seat, for a game of computer against computer.
    player: ComputerOpponent | None = None
    alongside: Alongside = None


class SeekReplyRequest(_Request):
    type: Literal["accept", "decline", "cancel"]
    seek: str
    alongside: Alongside = None


class BareRequest(_Request):
    type: Literal["ping", "unwatch_lobby", "stop_analysis", "stop_review"]


class WatchLobbyRequest(_Request):
    """A bot is offered slow games only if it asks for them with `slow`. A person always is."""

    type: Literal["watch_lobby"]
    slow: bool = False


class WatchRequest(_Request):
    type: Literal["watch"]
    game: str
    after: Annotated[int, Field(ge=0)] | None = None


class UnwatchRequest(_Request):
    type: Literal["unwatch"]
    game: str


class AttendRequest(_Request):
    """From now on this socket makes its user present in that game only, or in none."""

    type: Literal["attend"]
    game: Annotated[str, Field(max_length=100)] | None


class WatchRematchRequest(_Request):
    type: Literal["watch_rematch"]
    game: str


class HintRequest(_Request):
    """Without an `action`, a hint is only for a turn that is simply to place a stone."""

    type: Literal["hint"]
    game: str
    action: OpeningAction | None = None


class AnalyzeRequest(_Request):
    """The best moves, or the most `level`, anywhere or `within` the central square that has this side.

    A `longer` analysis thinks on where the usual one ends.
    """

    type: Literal["analyze"]
    position: Position
    lines: Annotated[int, Field(ge=1, le=MAX_LINES)] = 3
    level: bool = False
    within: CentralSquare | None = None
    longer: bool = False


class ReviewRequest(_Request):
    """Give a finished `game`, or a `position` whose first `unjudged` moves were laid out for a swap."""

    type: Literal["review"]
    game: str | None = None
    position: Position | None = None
    unjudged: Annotated[int, Field(ge=0, le=10)] = 0


class WatchChatRequest(_Request):
    type: Literal["watch_chat"]
    game: str


class ChatRequest(_Request):
    type: Literal["chat"]
    game: str
    text: str


class TournamentRequest(_Request):
    type: Literal["watch_tournament", "unwatch_tournament", "watch_wall", "unwatch_wall"]
    tournament: str


class TournamentChatRequest(_Request):
    type: Literal["tournament_chat"]
    tournament: str
    text: str


class StudyRequest(_Request):
    type: Literal["watch_study", "unwatch_study"]
    study: str


class ClubRequest(_Request):
    type: Literal["watch_club", "unwatch_club"]
    club: str


class ClubChatRequest(_Request):
    type: Literal["club_chat"]
    club: str
    text: str


class GameRequest(_Request):
    """`seat` is needed only by a user who holds both seats and acts for the one that is not to move."""

    game: str
    seat: Seat | None = None


class TurnRequest(GameRequest):
    version: int


class PointRequest(TurnRequest):
    type: Literal["move", "select"]
    point: Point


class BareTurnRequest(TurnRequest):
    type: Literal["pass", "claim_foul", "redo", "change_sides"]


class ColorRequest(TurnRequest):
    type: Literal["choose_color"]
    color: Color


class DeclareRequest(TurnRequest):
    type: Literal["declare"]
    count: int


class ProposeRequest(TurnRequest):
    type: Literal["propose"]
    points: tuple[Point, ...] = Field(fail_fast=True)


class OfferRequest(GameRequest):
    type: Literal["offer"]
    kind: OfferKind
    alongside: Alongside = None


class AnswerRequest(GameRequest):
    type: Literal["answer"]
    kind: OfferKind
    accept: bool
    alongside: Alongside = None


class QuitRequest(GameRequest):
    type: Literal["resign", "abort"]


PlayRequest = (
    PointRequest
    | BareTurnRequest
    | ColorRequest
    | DeclareRequest
    | ProposeRequest
    | OfferRequest
    | AnswerRequest
    | QuitRequest
)
Request = Annotated[
    SeekRequest
    | SeekReplyRequest
    | BareRequest
    | WatchLobbyRequest
    | WatchRequest
    | UnwatchRequest
    | WatchRematchRequest
    | AttendRequest
    | HintRequest
    | AnalyzeRequest
    | ReviewRequest
    | WatchChatRequest
    | ChatRequest
    | ClubRequest
    | ClubChatRequest
    | StudyRequest
    | TournamentRequest
    | TournamentChatRequest
    | PlayRequest,
    Field(discriminator="type"),
]
_REQUEST: TypeAdapter[Request] = TypeAdapter(Request)


def parse_request(text: str | None, max_bytes: int) -> Request:
    """The request in a text frame. None stands for a binary frame."""
    if text is None:
        raise Rejection("malformed_json", "Send JSON in text frames, not binary ones.")
    if len(text.encode()) > max_bytes:
        raise Rejection("too_large", f"A message may have at most {max_bytes} bytes.")
    try:
        return _REQUEST.validate_json(text, strict=True)
    except ValidationError as invalid:
        errors = invalid.errors(include_url=False, include_input=False)
    if errors[0]["type"] == "union_tag_invalid" and not errors[0]["loc"]:
        raise Rejection("unknown_type", "There is no such message type. docs/protocol.md lists them.")
    raise explain(errors)


def salvage_id(text: str | None) -> RequestId | None:
    """The id of a request that is otherwise unusable, so that its error can still be matched to it."""
    try:
        return _Request.model_validate_json(text or "", strict=True).id
    except ValidationError:
        return None
