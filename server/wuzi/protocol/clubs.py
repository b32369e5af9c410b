"""Clubs and classes: bodies, views and pushes. Instants are milliseconds.

A pupil is an account that a club's leader has made, and a class is a club that has pupils.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from wuzi.protocol.catalog import Range
from wuzi.protocol.rest import MAX_PAGE, GamePage, Page, Results
from wuzi.protocol.tournaments import TournamentSummary
from wuzi.protocol.views import ChatLine, GameSummary, UserView, View
from wuzi.records import Phrase
from wuzi.rules import Rule

MAX_NAME, MAX_DESCRIPTION, MAX_REAL_NAME = 80, 2000, 100
MAX_MEMBERS, MAX_LEADERS, MAX_PUPILS = 1000, 20, 200
MAX_LIST_BYTES = 128 * 1024

ClubEntry = Literal["open", "code"]
ClubRole = Literal["leader", "member"]
ListColumns = Literal["name", "name,real_name", "real_name,name", "real_name"]
ListSeparator = Literal["comma", "semicolon", "tab"]

_Text = Annotated[str, Field(max_length=200)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ClubChanges(_Body):
    """What is left out stays as it is, or in a new club has its default.

    Without `pupils_chat` the pupils neither write nor read any chat. With `pupils_kept` they play only the
    club's members and the computer.
    """

    name: _Text = ""
    description: Annotated[str, Field(max_length=MAX_DESCRIPTION)] = ""
    entry: ClubEntry = "code"
    pupils_chat: bool = True
    pupils_kept: bool = False


class NewClub(ClubChanges):
    """A new club needs only a name. `ClubChanges` explains the rest."""

    name: _Text


class ClubClosing(_Body):
    """A class closes only if `pupils` says what becomes of their accounts."""

    pupils: Literal["release", "delete"] | None = None


class ClubCode(_Body):
    code: _Text


class MemberRole(_Body):
    role: ClubRole


class WholeClub(_Body):
    """Leaders mostly direct, so they are entered only with `leaders`."""

    leaders: bool = False


class PupilChanges(_Body):
    """What is left out stays as it is. `chat` counts only while the class's `pupils_chat` is on."""

    real_name: _Text = ""
    chat: bool = True


class PupilNames(_Body):
    names: Annotated[list[_Text], Field(min_length=1, max_length=MAX_PUPILS)]


class ClubQuery(BaseModel):
    """`search` is a part of the name."""

    search: _Text = ""
    cursor: str | None = None
    limit: int = Field(default=20, ge=1, le=MAX_PAGE)


class ListOptions(BaseModel):
    """For a class list that could be read two ways. With the `columns` "real_name", names are made up."""

    columns: ListColumns | None = None
    separator: ListSeparator | None = None
    encoding: Annotated[str, Field(max_length=40)] | None = None


class ClubSummary(View):
    id: str
    name: str
    description: str
    entry: ClubEntry | str
    member_count: int
    created_at: int


class ClassRules(View):
    pupil_count: int
    pupils_chat: bool
    pupils_kept: bool


class ClubView(ClubSummary):
    """`role` is the asker's. Only members see inside a club that has a code: others get no `leaders`.

    `rules` are for members only.
    """

    role: ClubRole | str | None
    leaders: list[UserView]
    rules: ClassRules | None


class ClubPage(Page):
    items: list[ClubSummary]


class OwnClub(View):
    club: ClubSummary
    role: ClubRole | str


class OwnClass(View):
    """What a pupil's class holds of them, and the rules as they apply to them."""

    club: str
    real_name: str
    chat: bool
    kept: bool
    last_visit: int | None


class OwnClubs(View):
    """`pupil` is null unless a leader made the asker's account, and still looks after it."""

    items: list[OwnClub]
    pupil: OwnClass | None


class MemberView(UserView):
    role: ClubRole | str
    pupil: bool
    online: bool
    joined_at: int


class MemberPage(Page):
    items: list[MemberView]


class ClubUsers(View):
    items: list[UserView]


class ClubGames(GamePage):
    """Games between two members. The first page also has those that are `playing` now."""

    playing: list[GameSummary]


class ClubEntries(View):
    """Members who were in already, had withdrawn, were taken out or may not play are `skipped`."""

    tournament: TournamentSummary
    entered: int
    invited: int
    skipped: int


class ListRow(View):
    """`row` counts from 1, as a spreadsheet does. `name` is empty if one is to be made up."""

    row: int
    name: str
    real_name: str


class ListPreview(View):
    """How a class list was read. It makes accounts only if there are no `problems`.

    `header` is the row that names the columns. A problem's `values` have its `row`, if it is about one.
    """

    encoding: str | None
    separator: ListSeparator | str | None
    header: int | None
    items: list[ListRow]
    problems: list[Phrase]


class Slip(View):
    """`password` is shown only this once."""

    name: str
    password: str
    real_name: str


class Slips(View):
    items: list[Slip]


class PupilRating(View):
    """`history` has an instant and a rating for each of up to 30 of the rated games, oldest first."""

    rating: int
    provisional: bool
    history: list[tuple[int, int]]


class PupilView(UserView):
    """`results` are against people, rated or not. `last_visit` is null until the first."""

    real_name: str
    chat: bool
    online: bool
    created_at: int
    last_visit: int | None
    results: Results
    against_computer: Results
    ratings: dict[Rule, PupilRating]


class Pupils(View):
    items: list[PupilView]


class ClubCatalog(View):
    name_length: Range
    description_length: Range
    real_name_length: Range
    members: Range
    pupils: Range
    list_bytes: Range


class ClubChatShown(View):
    """It comes with `watch_club`: the chat's last 100 lines, oldest first."""

    type: Literal["club_chat_lines"] = "club_chat_lines"
    club: str
    lines: list[ChatLine]


class ClubChatSaid(View):
    type: Literal["club_chat"] = "club_chat"
    club: str
    line: ChatLine


class ClubChanged(View):
    """The club, or this user's place in it, is not as it was. Read it again."""

    type: Literal["club_changed"] = "club_changed"
    club: str


ClubPush = ClubChatShown | ClubChatSaid | ClubChanged
