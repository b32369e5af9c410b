"""The layout of a page that is mostly a board."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from wuzi_client.desktop.ui.widgets import em

PANEL_EMS = 24.5
_GAP = 16
# The board gives up up to this fraction of its height to let the chat have a column.
_SHRINK = 0.15


class BoardLayout(QWidget):
    """The largest board that fits beside a panel. The chat has a column, or else goes under the panel."""

    def __init__(self, board: QWidget, panel: QWidget, chat: QWidget | None = None) -> None:
        super().__init__()
        self._board, self._panel, self._chat = board, panel, chat
        for part in filter(None, (board, panel, chat)):
            part.setParent(self)

    def show_chat(self, is_shown: bool) -> None:
        if self._chat and self._chat.isHidden() == is_shown:
            self._chat.setVisible(is_shown)
            self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the board's shadow."""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for spread in range(-4, 10):
                painter.setPen(QColor(42, 23, 0, round((10 - spread) ** 2 / 5)))
                edge = QRectF(self._board.geometry()).adjusted(-spread, 4 - spread, spread, 3 + spread)
                painter.drawRoundedRect(edge.adjusted(0.5, 0.5, -0.5, -0.5), 8 + spread, 8 + spread)

    def _arrange(self) -> None:
        chat = self._chat if self._chat and not self._chat.isHidden() else None
        top, height = 6, self.height() - 6 - _GAP
        panel, aside = em(PANEL_EMS), em(16)
        room = self.width() - 3 * _GAP - panel
        has_column = chat is not None and room - aside - _GAP >= (1 - _SHRINK) * height
        side = min(height, room - has_column * (aside + _GAP))
        aside = min(em(22), room - side - _GAP) if has_column else -_GAP
        left = _GAP + (room - side - aside - _GAP) // 2
        tall = height if side < em(38) or (chat and not has_column) else side
        self._board.setGeometry(left, top + (height - side) // 2, side, side)
        left, top = left + side + _GAP, top + (height - tall) // 2
        below = max(em(8), tall // 4) if chat and not has_column else 0
        self._panel.setGeometry(left, top, panel, tall - below)
        if chat and has_column:
            chat.setGeometry(left + panel + _GAP, top, aside, tall)
        elif chat:
            chat.setGeometry(left, top + tall - below + 8, panel, below - 8)
        self.update()
