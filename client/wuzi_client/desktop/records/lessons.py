"""The rules, in a window of their own, so that they can be read beside a game."""

import json
from functools import partial
from itertools import product
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from wuzi.rules import Color, Point
from wuzi_client.desktop.board.board import Diagram
from wuzi_client.desktop.board.marks import Marks, Stone, position_after, stones_of
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.ui.choices import Choice
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Rows, Text, box, card, column, em, row, scrolling

_SIZE = 9
_TITLES = {"openings": "opening", "named": "openingName"}
_GALLERY_COLUMNS = 3
_DIAGRAMS: dict[str, dict[str, dict[str, Any]]] = json.loads(shared_file("diagrams.json").read_bytes())


class Lessons(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(t("nav.learn"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._content = Rows()
        self._area = scrolling(box(column(self._content, None)))
        self._area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        topics = Choice({topic: t(f"learn.{topic}") for topic in _DIAGRAMS}, self._turn_to)
        self.setLayout(column(box(column(topics, self._area, gap=10), margin=14)))
        self.resize(em(46), min(em(48), parent.height()))
        self._turn_to(topics.value)
        self._area.setFocus()

    def _turn_to(self, topic: str) -> None:
        self._content.show_one(topic, partial(_topic, topic))
        self._area.verticalScrollBar().setValue(0)


def _topic(topic: str) -> QWidget:
    lessons = _gallery(topic) if topic == "named" else [lesson_row(topic, name) for name in _DIAGRAMS[topic]]
    return card(Text(t(f"learn.{topic}.intro")), *lessons, gap=16)


def _gallery(topic: str) -> list[Part]:
    tiles = [
        column(Diagram(_marks(lesson), em(12)), Text(_title(topic, name), center=True), gap=4)
        for name, lesson in _DIAGRAMS[topic].items()
    ]
    starts = range(0, len(tiles), _GALLERY_COLUMNS)
    return [row(*tiles[start : start + _GALLERY_COLUMNS], None, gap=16) for start in starts]


def _title(topic: str, name: str) -> str:
    return t(f"{_TITLES.get(topic, 'lesson')}.{name}")


def lesson_row(topic: str, name: str) -> Part:
    caption = column(None, Text(_title(topic, name), "heading"), Text(t(f"lessonText.{name}")), None, gap=4)
    return row(Diagram(_marks(_DIAGRAMS[topic][name]), em(13.5)), caption, gap=16)


def _marks(lesson: dict[str, Any]) -> Marks:
    """Points are separated by spaces. A zone is given by its distance from the center."""

    def points(name: str) -> list[Point]:
        return [Point.parse(point) for point in lesson.get(name, "").split()]

    def is_in_zone(x: int, y: int) -> bool:
        distance = max(abs(x - _SIZE // 2), abs(y - _SIZE // 2))
        return bool(distance <= lesson.get("inside", -1) or distance > lesson.get("outside", _SIZE))

    laid_out = [Stone(point, color) for color in Color for point in points(color)]
    return Marks(
        size=_SIZE,
        stones=laid_out + stones_of(position_after(lesson.get("moves", "").split())),
        numbers=True,
        line=points("line"),
        ringed=points("ringed") + points("proposed"),
        crossed=points("crossed"),
        shaded=[Point(x, y) for x, y in product(range(_SIZE), repeat=2) if is_in_zone(x, y)],
    )
