"""What moderators have done to the user. Moderators themselves work in the browser."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from wuzi_client import Client, ConnectionChanged, Notices, NoticesChanged, Update, UserNotice, WuziError
from wuzi_client.desktop.connection import Connection
from wuzi_client.desktop.system.tasks import Tasks
from wuzi_client.desktop.ui.i18n import format_date, has_translation, t
from wuzi_client.desktop.ui.widgets import Text, box, button, column, read_aloud

# Milliseconds. Nothing is pushed when a mute runs out, so the server is asked while one lasts.
_ASK_EVERY = 15_000


class OwnNotices(QObject):
    """`arrived` is emitted before `changed` if a notice is new."""

    changed = Signal()
    arrived = Signal()

    def __init__(self, connection: Connection, tasks: Tasks) -> None:
        super().__init__(connection)
        self._connection, self._tasks = connection, tasks
        self._latest: Notices | None = None
        self._timer = QTimer(self, interval=_ASK_EVERY)
        self._timer.timeout.connect(self._look)
        connection.client_changed.connect(self._start_over)
        connection.updated.connect(lambda update, _lobby: self._receive(update))

    @property
    def items(self) -> list[UserNotice]:
        """Those that the user has yet to acknowledge."""
        return self._latest.items if self._latest else []

    @property
    def mute(self) -> str:
        """A sentence that says that the user is muted, or an empty string."""
        for ban in self._latest.chat_bans if self._latest else []:
            if ban.place is None:
                return t("chat.mutedUntil", date=format_date(ban.until)) if ban.until else t("chat.muted")
        return ""

    def card(self, notice: UserNotice, over: QWidget) -> QWidget:
        text = _describe(notice)
        read_aloud(over, f"{text} {notice.reason}")
        reason = [Text(notice.reason)] if notice.reason else []
        done = button(t("notice.acknowledge"), lambda: self._tasks.start(self._acknowledge(notice)))
        return box(column(Text(text, "name"), *reason, done), "challenge", 14)

    def _start_over(self) -> None:
        self._show(None)
        self._look()

    def _receive(self, update: Update) -> None:
        if isinstance(update, NoticesChanged):
            self._show(update)
        elif isinstance(update, ConnectionChanged) and update.connected:
            self._look()

    def _look(self) -> None:
        if client := self._connection.client:
            self._tasks.start(self._fetch(client), self)

    async def _fetch(self, client: Client) -> None:
        before = self._latest
        # An older server has no notices. If the server is away, its return brings another look.
        with suppress(WuziError):
            notices = await self._tasks.run(client.rest.notices())
            if client is self._connection.client and self._latest is before:
                self._show(notices)

    async def _acknowledge(self, notice: UserNotice) -> None:
        if client := self._connection.client:
            await self._tasks.run(client.rest.acknowledge(notice.id))
            await self._fetch(client)

    def _show(self, notices: Notices | None) -> None:
        known, self._latest = {notice.id for notice in self.items}, notices
        if notices and any(ban.until for ban in notices.chat_bans):
            self._timer.start()
        else:
            self._timer.stop()
        if any(notice.id not in known for notice in self.items):
            self.arrived.emit()
        self.changed.emit()


def _describe(notice: UserNotice) -> str:
    key = "notice.mute.open" if notice.kind == "mute" and not notice.until else f"notice.{notice.kind}"
    return t(
        key if has_translation(key) else "notice.other",
        date=format_date(notice.until) if notice.until else "",
        name=notice.detail,
        place=notice.place and notice.place.name,
    )
