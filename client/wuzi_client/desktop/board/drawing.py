"""Painting a board. Lengths are in the screen's own pixels, so that lines are sharp at any scale."""

import random
from dataclasses import dataclass
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient

from wuzi.rules import Color, Point
from wuzi_client.desktop.board.marks import Marks, Stone
from wuzi_client.desktop.ui import theme

_INK, _RED, _DARK_RED, _GREEN = "#5d3f18", "#e5483a", "#d2382b", "#22705a"
_RADIUS = 0.46
# How far the light on a stone reaches, in diameters, and its shades on the way.
_SHADING = {
    Color.BLACK: (0.7, [(0, "#6b6d72"), (0.45, "#26272b"), (1, "#09090b")]),
    Color.WHITE: (0.8, [(0, "#ffffff"), (0.55, "#f1efe9"), (1, "#bdb9ae")]),
}


@dataclass(frozen=True, slots=True)
class Grid:
    """Where `size` lines fall on a square of `side` pixels."""

    side: int
    size: int
    coordinates: bool

    @property
    def step(self) -> float:
        exact = self.side / (self.size - 1 + 2 * (1.1 if self.coordinates else 0.7))
        return exact if exact < 16 else int(exact)  # Rounding would waste much of a small board.

    @property
    def thickness(self) -> int:
        return max(1, round(0.028 * self.step))

    def offset(self, line: float) -> float:
        first = (self.side - self.step * (self.size - 1)) / 2
        return int(first + line * self.step) + self.thickness % 2 / 2

    def center(self, point: Point) -> QPointF:
        return QPointF(self.offset(point.x), self.offset(self.size - 1 - point.y))

    def point_at(self, position: QPointF) -> Point | None:
        x, y = (round((length - self.offset(0)) / self.step) for length in (position.x(), position.y()))
        return Point(x, self.size - 1 - y) if 0 <= x < self.size and 0 <= y < self.size else None


def paint_stone(painter: QPainter, center: QPointF, radius: float, color: Color) -> None:
    reach, shades = _SHADING[color]
    light = QRadialGradient(center - QPointF(0.28, 0.4) * radius, 2 * radius * reach)
    for stop, shade in shades:
        light.setColorAt(stop, QColor(shade))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawEllipse(center, radius, radius)


def empty_board(grid: Grid, corner: float) -> QImage:
    """What never changes during a game: wood, lines and coordinates."""
    image = QImage(grid.side, grid.side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing = Drawing(painter, grid)
        drawing.wood(corner)
        drawing.lines()
    return image


class Drawing:
    def __init__(self, painter: QPainter, grid: Grid) -> None:
        self._painter, self._grid, self._step = painter, grid, grid.step
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def wood(self, corner: float) -> None:
        painter, side = self._painter, self._grid.side
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(0, 0, side, side), corner, corner)
        shade = QLinearGradient(0.1 * side, 0, 0.9 * side, side)
        shade.setColorAt(0, theme.color("wood_light"))
        shade.setColorAt(1, theme.color("wood_dark"))
        painter.fillPath(outline, shade)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        grain = random.Random(5)
        for _ in range(min(110, side // 5)):
            top, lean = grain.uniform(0, side), grain.uniform(-0.012, 0.012) * side
            tint = QColor(255, 255, 255, 14) if grain.random() < 0.3 else QColor(122, 74, 16, 8)
            painter.setPen(QPen(tint, side * grain.uniform(0.001, 0.007)))
            painter.drawLine(QPointF(top, 0), QPointF(top + lean, side))
        painter.strokePath(outline, QPen(QColor(90, 55, 16, 60), max(2, corner / 4)))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)

    def lines(self) -> None:
        painter, grid, size = self._painter, self._grid, self._grid.size
        first, last = grid.offset(0), grid.offset(size - 1)
        ink = QColor(_INK)
        ink.setAlphaF(min(0.85, 0.25 + self._step / 60))
        painter.setPen(QPen(ink, grid.thickness))
        for position in map(grid.offset, range(size)):
            painter.drawLine(QPointF(first, position), QPointF(last, position))
            painter.drawLine(QPointF(position, first), QPointF(position, last))
        if self._step >= 16:
            edge = QPen(QColor(_INK), grid.thickness + 1)
            edge.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            painter.setPen(edge)
            painter.drawRect(QRectF(first - 0.5, first - 0.5, last - first + 1, last - first + 1))
        near = 3 if size >= 13 else 2
        stars = list(product([near, size - 1 - near] if size >= 9 else [], repeat=2))
        for x, y in stars + [(size // 2, size // 2)] * (size % 2):
            self._dot(Point(x, y), 0.1, QColor(_INK))
        for line in range(size if grid.coordinates else 0):
            name = str(Point(line, line))
            self._write(QPointF(grid.offset(line), last + 0.74 * self._step), name[0], 0.33, _INK)
            self._write(
                QPointF(first - 0.76 * self._step, grid.offset(size - 1 - line)), name[1:], 0.33, _INK
            )

    def marks(self, marks: Marks) -> None:
        painter, center = self._painter, self._grid.center
        zone = QPainterPath()
        zone.setFillRule(Qt.FillRule.WindingFill)
        for point in marks.shaded:
            zone.addRect(self._square(center(point), 0.5))
        painter.fillPath(zone, QColor(31, 138, 106, 82))
        self._set_pen(_DARK_RED, 0.08)
        for cross in (self._square(center(point), 0.2) for point in marks.crossed):
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())
        for stone in marks.stones:
            self.stone(stone, 0.45 if stone.point in marks.faded else 1, numbered=marks.numbers)
        if marks.unconfirmed:
            self.stone(marks.unconfirmed, 0.8)
        for stone in marks.proposed:
            self.stone(stone, 0.6)
            self._number(stone)
        for point, text in marks.tags:
            self._dot(point, 0.42 if text else 0.16, theme.color("wood_light") if text else QColor("#1c64a0"))
            self._write(center(point), text[:3], 0.36, "#1c1c1e", bold=True)
        if marks.line:
            self._set_pen(_RED, 0.11)
            painter.drawPolyline([center(point) for point in marks.line])
        for point in marks.ringed:
            self._dot(point, 0.36, QColor(34, 112, 90, 64))
            self._ring(point, 0.36, _GREEN)
        if marks.last_move and marks.numbers:
            self._ring(marks.last_move, _RADIUS, _RED)
        elif marks.last_move:
            self._dot(marks.last_move, 0.13, QColor(_RED))

    def stone(self, stone: Stone, opacity: float, *, numbered: bool = False) -> None:
        painter, center = self._painter, self._grid.center(stone.point)
        painter.setOpacity(opacity)
        if opacity == 1:
            under, reach = center + QPointF(0.04, 0.07) * self._step, 0.53 * self._step
            shadow = QRadialGradient(under, reach)
            shadow.setColorAt(0.7, QColor(50, 28, 0, 140))
            shadow.setColorAt(1, QColor(50, 28, 0, 0))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(shadow)
            painter.drawEllipse(under, reach, reach)
        paint_stone(painter, center, _RADIUS * self._step, stone.color)
        if numbered:
            self._number(stone)
        painter.setOpacity(1)

    def aim(self, point: Point) -> None:
        self._ring(point, 0.56, _DARK_RED)

    def _number(self, stone: Stone) -> None:
        if stone.number:
            ink, height = "#ffffff" if stone.color == Color.BLACK else "#1c1c1e", 0.42
            center = self._grid.center(stone.point)
            self._write(center, str(stone.number), height if stone.number < 100 else 0.34, ink, bold=True)

    def _square(self, center: QPointF, reach: float) -> QRectF:
        corner = QPointF(reach, reach) * self._step
        return QRectF(center - corner, center + corner)

    def _set_pen(self, color: str, width: float) -> None:
        pen = QPen(QColor(color), width * self._step)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self._painter.setPen(pen)

    def _dot(self, point: Point, radius: float, color: QColor) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(color)
        self._painter.drawEllipse(self._square(self._grid.center(point), radius))

    def _ring(self, point: Point, radius: float, color: str) -> None:
        self._set_pen(color, 0.08)
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawEllipse(self._square(self._grid.center(point), radius))

    def _write(self, center: QPointF, text: str, height: float, color: str, *, bold: bool = False) -> None:
        font = self._painter.font()
        font.setPixelSize(max(1, round(height * self._step)))
        font.setBold(bold)
        self._painter.setFont(font)
        self._painter.setPen(QColor(color))
        self._painter.drawText(self._square(center, 1), Qt.AlignmentFlag.AlignCenter, text)
