"""The players' chat, or the spectators'."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QPlainTextEdit

from wuzi.protocol.moderation import MAX_NOTE, ReportReason
from wuzi_client import ChatLine, Unreachable, WuziError
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.ui.choices import field
from wuzi_client.desktop.ui.descriptions import shown_name
from wuzi_client.desktop.ui.dialogs import Dialog, confirm, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, column, escape_ampersands, text_field
from wuzi_client.users import is_user

_LINES_KEPT = 100


class Chat(QFrame):
    def __init__(self, controller: GameController) -> None:
        super().__init__()
        self._controller, self._tasks = controller, controller.app.tasks
        self._lines: list[ChatLine] = []
        room = t("chat.players" if controller.seats else "chat.spectators")
        self._log = QPlainTextEdit(readOnly=True, placeholderText=room, undoRedoEnabled=False)
        self._log.setAccessibleName(room)
        self._log.setProperty("role", "list")
        self._log.setMinimumHeight(1)
        self._log.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._log.customContextMenuRequested.connect(self._show_menu)
        self._entry = text_field(t("chat.say"), controller.app.connection.catalog.limits.chat_length.max)
        self._entry.returnPressed.connect(lambda: self._tasks.start(self._say(), self))
        self.setProperty("role", "card")
        self._mute = Text(role="detail")
        layout = column(self._log, self._entry, self._mute, gap=4)
        layout.setContentsMargins(10, 8, 10, 10)
        self.setLayout(layout)
        controller.app.own_notices.changed.connect(self._show_mute)
        self._show_mute()

    def join(self) -> None:
        """Subscribe to the chat. This must be repeated after each reconnection."""
        self._tasks.start(self._join(), self)

    def add_line(self, line: ChatLine) -> None:
        self._show([*(old for old in self._lines if old.id != line.id), line][-_LINES_KEPT:])

    def remove_line(self, id: int) -> None:
        self._show([line for line in self._lines if line.id != id])

    async def _join(self) -> None:
        with suppress(Unreachable):
            self._show(await self._tasks.run(self._controller.game.join_chat()))

    async def _say(self) -> None:
        if text := self._entry.text().strip():
            self._entry.clear()
            try:
                await self._tasks.run(self._controller.game.say(text))
            except WuziError:
                self._entry.setText(self._entry.text() or text)
                raise

    def _show_mute(self) -> None:
        mute = self._controller.app.own_notices.mute
        self._mute.show_text(mute)
        self._entry.setHidden(bool(mute))

    def _show(self, lines: list[ChatLine]) -> None:
        self._lines = lines
        self._log.clear()
        cursor, bold = QTextCursor(self._log.document()), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        for index, line in enumerate(lines):
            if index:
                cursor.insertBlock()
            cursor.insertText(f"{shown_name(line.name)}  ", bold)
            # Line breaks are removed, or a message could fake a line from somebody else.
            cursor.insertText(" ".join(line.text.split()), QTextCharFormat())
        self._log.moveCursor(QTextCursor.MoveOperation.End)

    def _show_menu(self, position: QPoint) -> None:
        menu = self._log.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        index = self._log.cursorForPosition(position).blockNumber()
        line = self._lines[index] if self._lines else None
        if line and not is_user(self._controller.client.user, line.user_id, line.name):
            menu.addSeparator()
            action = menu.addAction(escape_ampersands(f"{t('block.block')} {line.name}"))
            action.triggered.connect(lambda: self._tasks.start(self._block(line), self))
            action = menu.addAction(escape_ampersands(t("report.title.line", name=line.name)))
            action.triggered.connect(lambda: self._tasks.start(self._report(line)))
        menu.popup(self._log.viewport().mapToGlobal(position))

    async def _report(self, line: ChatLine) -> None:
        """The browser cannot do this if its user is somebody else, who may not read the players' room."""
        app, rest, note = (
            self._controller.app,
            self._controller.client.rest,
            text_field(t("report.note"), MAX_NOTE),
        )
        reasons: list[ReportReason] = ["abuse", "spam", "other"]
        why = QComboBox()
        why.addItems([t(f"report.reason.{reason}") for reason in reasons])
        parts = (
            Text(line.text, "name"),
            field(t("report.why"), why),
            note,
            Text(t("report.private"), "detail"),
        )
        dialog = Dialog(self, t("report.title.line", name=line.name), *parts)

        async def send() -> None:
            await self._tasks.run(
                rest.report("line", reasons[why.currentIndex()], note=note.text(), place="game", line=line.id)
            )
            app.notify(t("report.sent"))

        dialog.add_button(t("report.send"), lambda: app.tasks.start(dialog.attempt(send())), default=True)
        await show_dialog(dialog)

    async def _block(self, line: ChatLine) -> None:
        if await confirm(self, t("block.sure", name=line.name), t("block.block")):
            await self._join()  # Blocking takes a name, and the author may have been renamed since.
            latest = next((new for new in self._lines if new.id == line.id), line)
            await self._tasks.run(self._controller.client.rest.block(latest.name))
            self._show([kept for kept in self._lines if not _have_one_author(kept, latest)])
            self._controller.app.notify(t("block.done", name=latest.name))


def _have_one_author(one: ChatLine, other: ChatLine) -> bool:
    return one.user_id == other.user_id if one.user_id else one.name == other.name
