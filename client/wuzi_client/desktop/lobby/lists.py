"""Rows for the lobby's lists of games and seeks."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi_client import Client, GameSummary, SeekView, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.board import Diagram
from wuzi_client.desktop.board.marks import Marks, position_after, stones_of
from wuzi_client.desktop.lobby.turns import TurnText
from wuzi_client.desktop.routes import GameRoute, InvitationRoute
from wuzi_client.desktop.starting import accept, withdraw
from wuzi_client.desktop.ui.descriptions import describe_seek, describe_settings, joined, name_of, opponent_of
from wuzi_client.desktop.ui.i18n import format_date, t
from wuzi_client.desktop.ui.widgets import ElidedText, Rows, Text, box, button, card, column, em, row


class Listing(QWidget):
    """A card of rows. With no rows it shows the text `empty`, or is hidden if that is blank."""

    def __init__(self, title: str, empty: str = "") -> None:
        super().__init__()
        self._rows, self._empty = Rows(), Text(empty, "detail")
        self.setLayout(column(card(Text(title, "heading"), self._rows, self._empty)))
        self.hide()

    def fill(self, makers: Mapping[Hashable, Callable[[], QWidget]], *, is_wanted: bool = True) -> None:
        self._rows.fill(makers)
        self._empty.setVisible(not makers)
        self.setVisible(is_wanted and bool(makers or self._empty.text()))


def _entry(
    title: str, detail: str, *buttons: QWidget, picture: QWidget | None = None, turn: QWidget | None = None
) -> QWidget:
    """The buttons share the title's line, which leaves the longer texts the whole width."""
    heading = row()
    heading.addWidget(ElidedText(title), 1)
    heading.addLayout(row(*buttons))
    layout = row(*filter(None, [picture]), gap=10)
    layout.addLayout(column(None, heading, *filter(None, [turn]), Text(detail, "detail"), None, gap=1), 1)
    return box(layout)


def _marks(game: GameSummary) -> Marks:
    return Marks(size=game.settings.size, stones=stones_of(position_after(game.moves, game.settings.setup)))


def game_row(app: App, client: Client, game: GameSummary) -> QWidget:
    async def fetch_moves() -> None:
        with suppress(WuziError):
            picture.marks = _marks(await app.tasks.run(client.rest.game(game.id)))
            picture.update()

    picture = Diagram(_marks(game), em(4.5))
    is_mine = any(map(client.is_me, game.players))
    if is_mine:  # The lobby lists the user's games without their moves.
        app.tasks.start(fetch_moves(), picture)
    return _entry(
        opponent_of(game, client.user) if is_mine else " – ".join(map(name_of, game.players)),
        describe_settings(game.settings),
        button(t("lobby.continue" if is_mine else "exhibition.start"), partial(app.go, GameRoute(game.id))),
        picture=picture,
        turn=TurnText(client, game) if is_mine and game.to_move is not None else None,
    )


def seek_row(app: App, client: Client, page: QWidget, seek: SeekView) -> QWidget:
    description = describe_seek(seek, app.connection.catalog)
    if not client.is_me(seek.user):
        join = button(t("lobby.join"), partial(accept, app, client, page, seek.id), "primary")
        return _entry(joined(name_of(seek.user), seek.rating), description, join)
    if seek.expires_at:
        description += f"\n{t('lobby.waitsUntil', date=format_date(seek.expires_at))}"
    cancel = button(t("lobby.cancel"), partial(withdraw, app, client, seek.id))
    if seek.kind == "link":
        show = button(t("analysis.open"), partial(app.go, InvitationRoute(seek.id)))
        return _entry(t("lobby.linkOpen"), description, show, cancel)
    title = t("lobby.waitingFor", name=seek.opponent) if seek.opponent else t("lobby.searching")
    return _entry(
        title,
        f"{description}\n{t('computer.fallbackSoon')}" if seek.computer_fallback else description,
        cancel,
    )
