"""`Diagram` only shows a position, and `Board` also takes clicks and keys."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from wuzi.rules import Color, Point
from wuzi_client.desktop.board.drawing import Drawing, Grid, empty_board
from wuzi_client.desktop.board.marks import Marks, Stone
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.descriptions import color_name
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import read_aloud

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class Diagram(QWidget):
    def __init__(self, marks: Marks, side: int | None = None) -> None:
        super().__init__()
        self.marks = marks
        self._empty: tuple[object, QImage] | None = None
        if side:
            self.setFixedSize(side, side)

    @property
    def _grid(self) -> Grid:
        side = int(min(self.width(), self.height()) * self.devicePixelRatioF())
        return Grid(max(1, side), self.marks.size, self.marks.coordinates)

    def center_of(self, point: Point) -> QPointF:
        return self._grid.center(point) / self.devicePixelRatioF()

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, ratio = self._grid, self.devicePixelRatioF()
        cache_key = grid, theme.color("wood_light").rgb()
        if self._empty is None or self._empty[0] != cache_key:
            self._empty = cache_key, empty_board(grid, ratio * (8 if self.width() > 300 else 5))
        with QPainter(self) as painter:
            painter.scale(1 / ratio, 1 / ratio)
            painter.drawImage(0, 0, self._empty[1])
            self._draw(Drawing(painter, grid))

    def _draw(self, drawing: Drawing) -> None:
        drawing.marks(self.marks)


class Board(Diagram):
    """`placing` is the color that a click would place.

    The arrow keys aim at a point while the user is playing. Otherwise they emit `stepped`.
    """

    picked = Signal(object)
    stepped = Signal(int)
    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(Marks())
        self.placing: Color | None = None
        self._arrows_aim = False
        self._aim: Point | None = None
        self._aims_by_key = False
        self._pressed: Point | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(t("game.board"))

    def present(self, marks: Marks, placing: Color | None = None, *, arrows_aim: bool = False) -> None:
        self.marks, self.placing, self._arrows_aim = marks, placing, arrows_aim
        self.setCursor(Qt.CursorShape.PointingHandCursor if placing else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._aim_at(self._point_under(event), by_key=False)

    def leaveEvent(self, event: QEvent) -> None:
        if not self._aims_by_key:
            self._aim_at(None, by_key=False)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._point_under(event) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first press has played already, or was on the button that brought the board here."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed == self._point_under(event):  # Releasing elsewhere cancels the click.
            self._pick(pressed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        arrow, size = _ARROWS.get(event.key()), self.marks.size
        if arrow and not self._arrows_aim:
            self.stepped.emit(arrow[0] - arrow[1])
        elif arrow:
            point = self.marks.last_move or Point(size // 2, size // 2)
            if self._aim:
                x, y = (max(0, min(size - 1, old + by)) for old, by in zip(self._aim, arrow, strict=True))
                point = Point(x, y)
            self._aim_at(point, by_key=True)
            read_aloud(self, self._describe(point))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if self._aim and self._aims_by_key and not event.isAutoRepeat():
                self._pick(self._aim)
        elif event.text().isascii() and event.text().isalpha():
            self.typed.emit(event.text())
        else:
            event.ignore()

    def _point_under(self, event: QMouseEvent) -> Point | None:
        return self._grid.point_at(event.position() * self.devicePixelRatioF())

    def _stone_on(self, point: Point) -> Stone | None:
        return next((stone for stone in self.marks.stones if stone.point == point), None)

    def _aim_at(self, point: Point | None, *, by_key: bool) -> None:
        if (point, by_key) != (self._aim, self._aims_by_key):
            self._aim, self._aims_by_key = point, by_key
            self.update()

    def _pick(self, point: Point) -> None:
        if self.placing and not self._stone_on(point):
            self.picked.emit(point)

    def _describe(self, point: Point) -> str:
        if stone := self._stone_on(point):
            return t("point.taken", point=point, color=color_name(stone.color))
        kinds = {
            "proposed": [stone.point for stone in self.marks.proposed],
            "foul": self.marks.crossed,
            "allowed": self.marks.shaded,
        }
        return t(f"point.{next((kind for kind in kinds if point in kinds[kind]), 'empty')}", point=point)

    def _draw(self, drawing: Drawing) -> None:
        super()._draw(drawing)
        if self._aim and self.placing and not self._stone_on(self._aim):
            drawing.stone(Stone(self._aim, self.placing), 0.45)
        if self._aim and self._aims_by_key and self._arrows_aim and self.hasFocus():
            drawing.aim(self._aim)
