"""A table that fetches its rows as they are scrolled to."""

from collections.abc import AsyncIterator, Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from wuzi_client import Unreachable, WuziError
from wuzi_client.desktop.system.tasks import Tasks
from wuzi_client.desktop.ui.i18n import explain, t
from wuzi_client.desktop.ui.widgets import Text, column

T = TypeVar("T")

_AT_ONCE = 100
_RETRY_DELAY = 2000  # milliseconds


async def _take(source: AsyncIterator[T]) -> list[T]:
    items = list[T]()
    while len(items) < _AT_ONCE and (item := await anext(source, None)) is not None:
        items.append(item)
    return items


class PagedList(QTreeWidget, Generic[T]):
    """`wide` is the column that takes the spare room. A click or Enter opens a row."""

    def __init__(
        self,
        tasks: Tasks,
        headings: list[str],
        wide: int,
        make_row: Callable[[T], QTreeWidgetItem],
        on_open: Callable[[T], object],
    ) -> None:
        super().__init__()
        self._tasks, self._make_row, self._on_open = tasks, make_row, on_open
        self._items: list[T] = []
        self._source: AsyncIterator[T] | None = None
        self._has_more = False
        self._reload: Callable[[], object] = lambda: None
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_DELAY)
        self._retry.timeout.connect(lambda: self._reload())
        self._empty, self._message = "", Text(role="detail", center=True)
        self.viewport().setLayout(column(self._message))
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setProperty("role", "list")
        self.setHeaderLabels(headings)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._open)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def load(self, source: AsyncIterator[T], empty: str, reload: Callable[[], object]) -> None:
        """`reload` is called for as long as the server cannot be reached."""
        self._reload = reload
        self._retry.stop()
        self._items, self._source, self._empty, self._has_more = [], source, empty, False
        self.clear()
        self._message.show_text(t("app.loading"))
        self._tasks.start(self._fetch(source), self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            self._on_open(self._items[index.row()])

    def _scrolled(self, value: int) -> None:
        if self._source and self._has_more and value == self.verticalScrollBar().maximum():
            self._has_more = False
            self._tasks.start(self._fetch(self._source), self)

    async def _fetch(self, source: AsyncIterator[T]) -> None:
        try:
            items = await self._tasks.run(_take(source))
        except WuziError as error:
            if source is not self._source:
                return
            if isinstance(error, Unreachable):
                self._retry.start()
            if self._items:
                raise
            self._message.show_text(explain(error))
            return
        if source is self._source:
            self._items += items
            self._has_more = len(items) == _AT_ONCE
            self.addTopLevelItems([self._make_row(item) for item in items])
            self._message.show_text("" if self._items else self._empty)
