"""The players' chat, or the spectators'."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from wuzi_client import ChatLine, Unreachable, WuziError
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.widgets import column, entry, literal
from wuzi_client.desktop.ui.words import t

_LINES_KEPT = 100


class Chat(QFrame):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table, self._tasks = table, table.desk.tasks
        self._lines: list[ChatLine] = []
        room = t("chat.players" if table.seats else "chat.spectators")
        self._log = QPlainTextEdit(readOnly=True, placeholderText=room, undoRedoEnabled=False)
        self._log.setAccessibleName(room)
        self._log.setProperty("role", "list")
        self._log.setMinimumHeight(1)
        self._log.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._log.customContextMenuRequested.connect(self._show_menu)
        self._entry = entry(t("chat.say"), 300)
        self._entry.returnPressed.connect(lambda: self._tasks.start(self._say(), self))
        self.setProperty("role", "card")
        layout = column(self._log, self._entry, gap=4)
        layout.setContentsMargins(10, 8, 10, 10)
        self.setLayout(layout)

    def join(self) -> None:
        """Also after each reconnection."""
        self._tasks.start(self._join(), self)

    def hear(self, line: ChatLine) -> None:
        self._show([*(old for old in self._lines if old.id != line.id), line][-_LINES_KEPT:])

    async def _join(self) -> None:
        with suppress(Unreachable):
            self._show(await self._tasks.run(self._table.game.join_chat()))

    async def _say(self) -> None:
        if text := self._entry.text().strip():
            self._entry.clear()
            try:
                await self._tasks.run(self._table.game.say(text))
            except WuziError:
                self._entry.setText(self._entry.text() or text)
                raise

    def _show(self, lines: list[ChatLine]) -> None:
        self._lines = lines
        self._log.clear()
        cursor, bold = QTextCursor(self._log.document()), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        for index, line in enumerate(lines):
            if index:
                cursor.insertBlock()
            cursor.insertText(f"{line.name}  ", bold)
            cursor.insertText(" ".join(line.text.split()), QTextCharFormat())  # so none can forge a line
        self._log.moveCursor(QTextCursor.MoveOperation.End)

    def _show_menu(self, place: QPoint) -> None:
        menu = self._log.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        index = self._log.cursorForPosition(place).blockNumber()
        if self._lines and (line := self._lines[index]).name != self._table.client.user.name:
            menu.addSeparator()
            action = menu.addAction(literal(f"{t('block.block')} {line.name}"))
            action.triggered.connect(lambda: self._tasks.start(self._block(line), self))
        menu.popup(self._log.viewport().mapToGlobal(place))

    async def _block(self, line: ChatLine) -> None:
        if await confirm(self, t("block.sure", name=line.name), t("block.block")):
            await self._join()  # a guest who has registered since has another name
            name = next((new.name for new in self._lines if new.id == line.id), line.name)
            await self._tasks.run(self._table.client.rest.block(name))
            self._show([kept for kept in self._lines if kept.name != name])
            self._table.desk.notify(t("block.done", name=name))
