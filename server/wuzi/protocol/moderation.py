"""Reports, moderators' acts, the audit, and notices to the person concerned. Instants are milliseconds.

A set of words that the server sends is also open to any string, since later releases may add to it.
"""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from wuzi.protocol.rest import Page
from wuzi.protocol.views import ChatLine, GameSummary, UserView, View

MAX_NOTE = 500
MAX_MUTE_MINUTES, MAX_SILENCE_MINUTES = 365 * 24 * 60, 30 * 24 * 60
MAX_REPORTS_PAGE, MAX_AUDIT_PAGE = 20, 200

PlaceKind = Literal["game", "tournament", "club"]
ReportKind = Literal["line", "name", "game"]
ReportReason = Literal["abuse", "spam", "cheating", "unsporting", "other"]
Sanction = Literal[
    "warn", "mute", "unmute", "rename", "ban", "unban", "void", "reset_password", "remove_line"
]
ActKind = Literal[Sanction, "dismiss"]
_Told = Literal[Sanction, "silence", "unsilence", "remove_set", "remove_study"]
NoticeKind = Literal[_Told, "homework", "homework_changed", "homework_withdrawn"]
AuditKind = Literal[ActKind, _Told, "abort", "role", "evidence"]

RowId = Annotated[int, Field(ge=1, lt=2**63)]
_Text = Annotated[str, Field(max_length=200)]
_Note = Annotated[str, Field(max_length=MAX_NOTE)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    def _require(self, what: str, *fields: str) -> None:
        if missing := [name for name in fields if getattr(self, name) is None]:
            raise ValueError(f"{what} needs {' and '.join(missing)}")


class NewReport(_Body):
    """A `line` is named by its id and the kind of `place` where it was said, and a `name` by itself.

    A `game` is named by its id. `name` then says which player is meant: by default the reporter's opponent.
    """

    kind: ReportKind
    reason: ReportReason
    note: _Note = ""
    place: PlaceKind | None = None
    line: RowId | None = None
    name: _Text | None = None
    game: _Text | None = None

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        self._require(
            f"a report of a {self.kind}", *(("place", "line") if self.kind == "line" else [self.kind])
        )
        return self


class Act(_Body):
    """`user` is an id. `void` takes a `game` instead, and `dismiss` and `remove_line` only a `report`.

    A `report` is closed by the act, which does nothing if somebody has closed it already. Only `remove_line`
    leaves it as it is, open or closed. The person reads the `reason`. A mute with no `minutes` lasts until
    it is lifted. A rename with no `name` makes one up.
    """

    act: ActKind
    reason: _Note = ""
    user: RowId | None = None
    game: _Text | None = None
    report: RowId | None = None
    minutes: Annotated[int, Field(ge=1, le=MAX_MUTE_MINUTES)] | None = None
    name: _Text | None = None

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        subjects = {"void": "game", "dismiss": "report", "remove_line": "report"}
        self._require(self.act, subjects.get(self.act, "user"))
        return self


class NewSilence(_Body):
    minutes: Annotated[int, Field(ge=1, le=MAX_SILENCE_MINUTES)] = 15
    reason: _Note = ""


class ReportQuery(BaseModel):
    """Open reports come oldest first, and closed ones newest first. `user` is the id of the one reported."""

    status: Literal["open", "closed"] = "open"
    user: RowId | None = None
    cursor: str | None = None
    limit: int = Field(default=20, ge=1, le=MAX_REPORTS_PAGE)


class AuditQuery(BaseModel):
    """Newest first. `user` is the id of the one acted on, and `actor` of the one who acted."""

    user: RowId | None = None
    actor: RowId | None = None
    cursor: str | None = None
    limit: int = Field(default=50, ge=1, le=MAX_AUDIT_PAGE)


class PlaceView(View):
    """`name` is a tournament's or a club's, as it was at the time."""

    kind: PlaceKind | str
    id: str
    name: str | None


class AuditEntry(View):
    """Names are as they were at the time. An operator has no `actor_id`, and on SQLite no `actor` either.

    `detail` is the new name of a `rename` and the new role of a `role`. Of a mute or a ban it names the guest
    or the bot's owner from whom it was passed on. `until` ends a mute or a silence.
    """

    id: int
    at: int
    via: Literal["page", "sql", "shell"] | str
    actor_id: int | None
    actor: str | None
    act: AuditKind | str
    user_id: int | None
    user: str | None
    place: PlaceView | None
    detail: str | None
    reason: str
    until: int | None
    report: int | None


class AuditPage(Page):
    items: list[AuditEntry]


class ActDone(View):
    """`password` comes of `reset_password`, and is shown only this once."""

    entry: AuditEntry
    password: str | None = None


class Conduct(View):
    """A user as moderators see one. `sanctions` are the latest acts on them, newest first, without silences.

    A moderator cannot act on somebody who is `protected`: a moderator, a moderator's bot, or the computer.
    """

    user: UserView
    role: str
    protected: bool
    deleted: bool
    banned: bool
    muted: bool
    muted_until: int | None
    created_at: int
    owner: UserView | None
    bots: list[UserView]
    sanctions: list[AuditEntry]


class Complaint(View):
    """One person's word in a report."""

    by: UserView
    reason: ReportReason | str
    note: str
    at: int


class ReportView(View):
    """Everybody's complaints about one thing. `name` is what the `accused` was called at the time.

    `lines` are copies of the reported `line` and its neighbors, and `line_in_chat` is whether the chat still
    has it. A report of a game may accuse nobody. `outcome` is the act that closed it.
    """

    id: int
    kind: ReportKind | str
    created_at: int
    name: str | None
    accused: Conduct | None
    place: PlaceView | None
    line: int | None
    line_in_chat: bool
    lines: list[ChatLine]
    game: GameSummary | None
    complaints: list[Complaint]
    outcome: AuditEntry | None


class ReportPage(Page):
    """`open` counts all the open reports."""

    items: list[ReportView]
    open: int


class SilenceView(View):
    user: UserView
    until: int


class Silences(View):
    items: list[SilenceView]


class UserNotice(View):
    """What was done to a user, and why. `detail` is the new name after a `rename`, or a set's title.

    For homework, `place` has its id and the club's name, `detail` is its title, and `until` when it is due.
    """

    id: int
    kind: NoticeKind | str
    at: int
    reason: str
    place: PlaceView | None
    detail: str | None
    until: int | None


class ChatBan(View):
    """A silence in a `place`, or with none a mute everywhere. With no `until` it lasts until it is lifted."""

    place: PlaceView | None
    until: int | None


class Notices(View):
    """`items` are those that the user has not acknowledged, oldest first. The rest is what holds now."""

    items: list[UserNotice]
    chat_bans: list[ChatBan]
    role: str


class LineRemoved(View):
    """A moderator has taken a line out of the chat of a game, a tournament or a club."""

    type: Literal["line_removed"] = "line_removed"
    place: PlaceKind | str
    place_id: str
    line: int


class NoticesChanged(Notices):
    """It replaces what the client has. After a notice of a ban, the socket closes."""

    type: Literal["notices"] = "notices"
