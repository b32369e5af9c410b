"""What waits for a user. docs/inbox.md says when each kind of item comes and goes."""

from typing import Literal

from wuzi.protocol.moderation import UserNotice
from wuzi.protocol.tournaments import TournamentSummary
from wuzi.protocol.views import GameSummary, SeekEnding, SeekKind, SeekView, UserView, View
from wuzi.rules import Settings

InboxKind = Literal[
    "challenge",
    "turn",
    "time_low",
    "draw_offer",
    "undo_offer",
    "result",
    "round",
    "first_moves",
    "homework",
    "notice",
    "seek_closed",
]


class UnacceptedSeek(View):
    """A seek of the user's that closed without a game. `reason` and `cause` are as in `seek_closed`."""

    kind: SeekKind | str
    opponent: UserView | None
    reason: SeekEnding | str
    cause: str | None
    settings: Settings | None = None


class InboxItem(View):
    """`at` is when it came. `due` is a turn's deadline, a round's start, or when homework is due.

    Of the other fields, the one that suits the `kind` is set. A `game` is without its moves and set-up.
    """

    id: str
    kind: InboxKind | str
    at: int
    due: int | None = None
    challenge: SeekView | None = None
    game: GameSummary | None = None
    tournament: TournamentSummary | None = None
    notice: UserNotice | None = None
    closed: UnacceptedSeek | None = None


class Inbox(View):
    """The most pressing item is first. `more_challenges` wait behind those that are listed.

    `at` is the server's time. At `changes_at` time alone changes the inbox, and no push says so.
    """

    items: list[InboxItem]
    more_challenges: int
    at: int
    changes_at: int | None


class InboxChanged(View):
    """The inbox may have changed. Wait a random part of `spread` before reading it."""

    type: Literal["inbox_changed"] = "inbox_changed"
    spread: int = 0
