"""An invite link, as its maker and as their friend see it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi_client import Client, Refreshed, SeekClosed, SeekView, Update
from wuzi_client.desktop.account import how_to_play_rated, sign_in
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.board import Diagram
from wuzi_client.desktop.board.marks import Marks, stones_of
from wuzi_client.desktop.hosting import network_controls
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.routes import LobbyRoute
from wuzi_client.desktop.starting import accept, withdraw
from wuzi_client.desktop.ui.descriptions import describe_seek, name_of
from wuzi_client.desktop.ui.i18n import format_date, t
from wuzi_client.desktop.ui.widgets import (
    Part,
    Rows,
    Text,
    button,
    card,
    centered,
    column,
    copy_field,
    em,
    row,
)


class InvitationPage(Page):
    def __init__(self, app: App, client: Client, seek: SeekView) -> None:
        super().__init__(app)
        self._client, self._seek = client, seek
        self._description = describe_seek(seek, app.connection.catalog)
        self._content = Rows()
        self.setLayout(column(None, centered(self._content, em(36)), None, None))
        self.refresh()

    def title(self) -> str:
        return t("invite.title")

    def refresh(self) -> None:
        is_mine = self._client.is_me(self._seek.user)
        self._content.show_one(self.app.connection.is_multiuser, self._as_host if is_mine else self._as_guest)

    def receive(self, update: Update) -> None:
        if isinstance(update, SeekClosed) and update.seek == self._seek.id and update.reason != "accepted":
            self.app.go(LobbyRoute())
        elif update == Refreshed() and self._client.is_me(self._seek.user):
            lobby = self._client.lobby
            if self._seek.id not in {seek.id for seek in lobby.seeks} | {game.id for game in lobby.games}:
                self.app.go(LobbyRoute())  # It closed while the connection was down.

    def _as_host(self) -> QWidget:
        connection, seek = self.app.connection, self._seek
        parts: list[Part]
        if connection.is_multiuser:
            link = f"{connection.public_url}/invite/{seek.id}"
            until = seek.expires_at and t("invite.explainWaiting", date=format_date(seek.expires_at))
            parts = [Text(until or t("invite.explain")), copy_field(t("invite.link"), link)]
        else:
            parts = network_controls(self.app)
        cancel = button(t("lobby.cancel"), partial(withdraw, self.app, self._client, seek.id))
        return card(Text(t("invite.title"), "heading"), Text(self._description, "detail"), *parts, cancel)

    def _as_guest(self) -> QWidget:
        seek, settings, tasks = self._seek, self._seek.settings, self.app.tasks
        start: Part
        if settings.setup:
            start = row(Diagram(Marks(size=settings.size, stones=stones_of(settings.setup)), em(18)))
        else:
            start = Text(t(f"openingHint.{settings.opening}"))
        if settings.rated and not self.app.connection.may_play_rated:
            register = partial(sign_in, self.app, self, registering=True)
            join = button(how_to_play_rated(self.app), lambda: tasks.start(register()), "primary")
        else:
            join = button(t("lobby.join"), partial(accept, self.app, self._client, self, seek.id), "primary")
        return card(
            Text(t("invite.from", name=name_of(seek.user)), "heading"),
            Text(self._description, "detail"),
            Text(t(f"ruleHint.{settings.rule}")),
            start,
            join,
        )
