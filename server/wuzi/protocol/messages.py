"""What the server sends over the socket: one reply to each request, and pushes."""

from typing import Annotated, Literal

from pydantic import Field

from wuzi.engine.review import Review
from wuzi.protocol.clubs import ClubPush
from wuzi.protocol.errors import ErrorCode
from wuzi.protocol.inbox import InboxChanged
from wuzi.protocol.moderation import LineRemoved, NoticesChanged
from wuzi.protocol.requests import RequestId
from wuzi.protocol.studies import StudyChanged
from wuzi.protocol.study import LineView
from wuzi.protocol.tournaments import TournamentPush
from wuzi.protocol.views import (
    ChatLine,
    ClosedSeek,
    GameState,
    GameView,
    LobbyView,
    Room,
    SeekView,
    UserView,
    View,
)
from wuzi.rules import Color, Event, Point, Seat
from wuzi.rules.openings import OpeningAction


class Ok(View):
    type: Literal["ok"] = "ok"
    id: RequestId


class CommandOk(Ok):
    version: int


class SeekOk(Ok):
    seek: str


class WatchOk(CommandOk):
    game: GameView


class HintOk(CommandOk):
    """A good `action` in the position called `version`, with the field that a request of that type takes.

    A move with no `point` means that the only move is to pass.
    """

    point: Point | None
    action: OpeningAction = "move"
    color: Color | None = None
    count: int | None = None
    points: tuple[Point, ...] = ()


class RematchOk(Ok):
    """`rematch` is the game that followed, if it has started already."""

    rematch: str | None


class LobbyOk(Ok):
    lobby: LobbyView


class ChatOk(Ok):
    room: Room
    lines: list[ChatLine]


class ErrorReply(View):
    """`id` is null when the request had none that could be read. `retry_after` is in seconds."""

    type: Literal["error"] = "error"
    id: RequestId | None
    code: ErrorCode
    message: str
    retry_after: int | None


class GameStarted(View):
    type: Literal["game_started"] = "game_started"
    game: GameView


class GameEvent(GameState):
    """An event, and the state after it. `rating_changes` comes with the end of a rated game."""

    type: Literal["event"] = "event"
    game: str
    event: Annotated[Event, Field(discriminator="kind")]
    rating_changes: tuple[int, int] | None


class TurnChanged(View):
    """For the players of a slow or untimed game, watching or not: what the lobby now lists for it."""

    type: Literal["turn_changed"] = "turn_changed"
    game: str
    seq: int
    to_move: Seat
    deadline: int | None


class RematchStarted(View):
    type: Literal["rematch_started"] = "rematch_started"
    game: str
    rematch: str


class EngineStarting(View):
    """The computer cannot act in the position called `version` until its engine is compiled or loaded."""

    type: Literal["engine_starting"] = "engine_starting"
    game: str
    version: int


class GamePaused(View):
    """The database is not taking the game's moves, and no clock is charged. It is repeated each second."""

    type: Literal["game_paused"] = "game_paused"
    game: str


class SeekOpened(View):
    """`opponent_online` says, of a challenge or a rematch offer, whether the user it is for was online."""

    type: Literal["seek_opened"] = "seek_opened"
    seek: SeekView
    opponent_online: bool | None = None


class SeekClosed(ClosedSeek):
    type: Literal["seek_closed"] = "seek_closed"


class ChatSaid(View):
    type: Literal["chat"] = "chat"
    game: str
    line: ChatLine


class Announced(View):
    """The operator's word to everybody. Null takes it down."""

    type: Literal["announcement"] = "announcement"
    text: str | None


class UserChanged(View):
    """Whoever was shown as `former` is now `user`. The ids differ if a guest has taken their games along."""

    type: Literal["user_changed"] = "user_changed"
    former: UserView
    user: UserView


class StudyPush(View):
    """`request` is the id of the `analyze` or `review` that this comes of."""

    request: RequestId


class Analyzed(StudyPush):
    """The best moves so far, best first. Nothing follows the `final` one.

    `place` is set while a longer analysis waits for its turn to think on, and counts from 1.
    """

    type: Literal["analysis"] = "analysis"
    lines: list[LineView]
    depth: int
    final: bool
    place: int | None = None


class ReviewProgress(StudyPush):
    """`place` is the review's place in the queue, from 1, and is null once the review is running."""

    type: Literal["review_progress"] = "review_progress"
    done: int
    total: int
    place: int | None = None


class Reviewed(StudyPush):
    type: Literal["review"] = "review"
    review: Review


# A released SDK drops a `study_stopped` whose code it does not know, and then waits for ever. So this set is
# apart from `ErrorCode`, which may grow.
StopCode = Literal["analysis_replaced", "rated_game_running", "unavailable", "internal_error"]


class StudyStopped(StudyPush):
    type: Literal["study_stopped"] = "study_stopped"
    code: StopCode


Push = (
    Announced
    | ChatSaid
    | ClubPush
    | GameStarted
    | GameEvent
    | TurnChanged
    | RematchStarted
    | EngineStarting
    | GamePaused
    | SeekOpened
    | SeekClosed
    | UserChanged
    | NoticesChanged
    | InboxChanged
    | LineRemoved
    | Analyzed
    | ReviewProgress
    | Reviewed
    | StudyStopped
    | StudyChanged
    | TournamentPush
)
ServerMessage = Ok | CommandOk | SeekOk | WatchOk | HintOk | RematchOk | LobbyOk | ChatOk | ErrorReply | Push
