"""The moves of a game, and buttons to step through them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QListView,
    QListWidget,
    QPushButton,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import column, em, row

_Index = QModelIndex | QPersistentModelIndex
# Each button's icon, as polylines relative to the button's center.
_ICONS = {
    "step.first": [[(-5, -5), (-5, 5)], [(4, -5), (-1, 0), (4, 5)]],
    "step.previous": [[(2, -5), (-3, 0), (2, 5)]],
    "step.next": [[(-2, -5), (3, 0), (-2, 5)]],
    "step.latest": [[(5, -5), (5, 5)], [(-4, -5), (1, 0), (-4, 5)]],
}


class _StepButton(QPushButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self._strokes = _ICONS[key]
        self.setAccessibleName(t(key))
        self.setToolTip(t(key))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoRepeat(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        middle, ink = QRectF(self.rect()).center(), theme.color("text" if self.isEnabled() else "faint")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                QPen(ink, 1.8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
            )
            for stroke in self._strokes:
                painter.drawPolyline([middle + QPointF(x, y) for x, y in stroke])


class _NumberedMove(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(em(5.1), em(1.75))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        cell, font, middle = option.rect, option.font, Qt.AlignmentFlag.AlignVCenter
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if QStyle.StateFlag.State_Selected in option.state:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.color("tint"))
            painter.drawRoundedRect(cell, 5, 5)
        painter.setFont(font)
        painter.setPen(theme.color("text"))
        painter.drawText(cell.adjusted(em(2.2), 0, 0, 0), middle, index.data())
        small = painter.font()
        small.setPointSizeF(0.78 * font.pointSizeF())
        painter.setFont(small)
        painter.setPen(theme.color("quiet"))
        number = cell.adjusted(0, 2, em(1.8) - cell.width(), 0)
        painter.drawText(number, middle | Qt.AlignmentFlag.AlignRight, str(index.row() + 1))
        painter.restore()


class MoveList(QWidget):
    """`on_step` is called with the number of moves to show."""

    def __init__(self, on_step: Callable[[int], None]) -> None:
        super().__init__()
        self.moves: list[str] = []
        self._shown = 0
        self._on_step = on_step
        self._list = QListWidget()
        self._list.setProperty("role", "list")
        self._list.setAccessibleName(t("game.moves"))
        self._list.setFlow(QListView.Flow.LeftToRight)
        self._list.setWrapping(True)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setUniformItemSizes(True)
        self._list.setItemDelegate(_NumberedMove(self))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self._list.setMinimumHeight(em(1.75) + 2)
        self._list.clicked.connect(lambda index: on_step(index.row() + 1))
        self._buttons = {key: _StepButton(key) for key in _ICONS}
        for key, each in self._buttons.items():
            each.clicked.connect(lambda _=False, key=key: on_step(self._targets()[key]))
        self.setLayout(column(self._list, row(*self._buttons.values(), gap=4), gap=6))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def present(self, moves: Sequence[str], shown: int) -> None:
        if (list(moves), shown) != (self.moves, self._shown):
            if list(moves) != self.moves:
                self._list.clear()
                self._list.addItems([t("game.pass") if move == "pass" else move for move in moves])
            self.moves, self._shown = list(moves), shown
            self._list.setCurrentRow(shown - 1)
            self._list.scrollTo(self._list.currentIndex())
        for key, command in self.commands().items():
            self._buttons[key].setEnabled(command is not None)

    def step(self, by: int) -> None:
        self._on_step(max(0, min(len(self.moves), self._shown + by)))

    def commands(self) -> Commands:
        return {
            key: partial(self._on_step, to) if to != self._shown else None
            for key, to in self._targets().items()
        }

    def _targets(self) -> dict[str, int]:
        last = len(self.moves)
        return dict(zip(_ICONS, (0, max(0, self._shown - 1), min(last, self._shown + 1), last), strict=True))
