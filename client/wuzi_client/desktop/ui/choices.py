"""Widgets that pick one of several values. Only the user's own changes call their callbacks."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QFrame, QLayout, QWidget

from wuzi_client.desktop.ui.widgets import Text, box, button, column, escape_ampersands, row

T = TypeVar("T")


class Choice(QWidget, Generic[T]):
    """A row of buttons, of which one is checked."""

    def __init__(self, options: Mapping[T, str], on_change: Callable[[T], object] = lambda _: None) -> None:
        super().__init__()
        self._buttons = {
            value: button(options[value], partial(on_change, value), "choice") for value in options
        }
        group = QButtonGroup(self)
        for each in self._buttons.values():
            each.setCheckable(True)
            group.addButton(each)
        self.setLayout(row(*self._buttons.values(), gap=4))
        self.choose(next(iter(options)))

    @property
    def value(self) -> T:
        return next(value for value, each in self._buttons.items() if each.isChecked())

    def choose(self, chosen: T, *, disabled: Collection[T] = ()) -> None:
        for value, each in self._buttons.items():
            each.setEnabled(value not in disabled)
        self._buttons[chosen].setChecked(True)

    def rename(self, options: Mapping[T, str]) -> None:
        for value, text in options.items():
            self._buttons[value].setText(escape_ampersands(text))


class Select(QComboBox, Generic[T]):
    def __init__(self, name: str, options: Mapping[T, str], on_change: Callable[[T], object]) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.set_options(options)
        self.activated.connect(lambda index: on_change(self._values[index]))

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def set_options(self, options: Mapping[T, str]) -> None:
        if list(options) != self._values:
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))

    def choose(self, value: T) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the page must not change a value that passes under the pointer.


def field(name: str | Text, control: QWidget | QLayout) -> QFrame:
    label = Text(name, "detail", wrap=False) if isinstance(name, str) else name
    if isinstance(control, QWidget):
        control.setAccessibleName(label.text())
    return box(column(label, control, gap=3))
