"""Small widgets and layouts. Their text is always plain, or Qt would render HTML that a user typed."""

from collections.abc import Callable, Hashable, Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from wuzi_client.desktop.ui.i18n import t

# None is empty space that stretches.
Part = QWidget | QLayout | None


def em(count: float) -> int:
    """A length that grows with the user's font."""
    return round(count * QApplication.font().pointSizeF() * _dots_per_point())


def _dots_per_point() -> float:
    return QApplication.primaryScreen().logicalDotsPerInch() / 72


def escape_ampersands(text: str) -> str:
    """In the label of a button or a menu, a single & would mark a shortcut."""
    return text.replace("&", "&&")


def set_role(widget: QWidget, role: str) -> None:
    """A role is a selector in style.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def read_aloud(widget: QWidget, text: str) -> None:
    """Have the screen reader, if there is one, speak `text`."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Text(QLabel):
    def __init__(self, text: str = "", role: str = "", *, wrap: bool = True, center: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)  # Otherwise one long word would widen the window.
        if center:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_text(self, text: str) -> None:
        """Set the text, and hide the label if it is empty."""
        self.setText(text)
        self.setVisible(bool(text))


class ElidedText(Text):
    """One line, cut short where it does not fit."""

    def __init__(self, text: str = "", role: str = "name") -> None:
        super().__init__(text, role, wrap=False)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(em(2), self.sizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class _Button(QPushButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click's second press does nothing, even on a button that has only just appeared."""


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = _Button(escape_ampersands(text))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click must not take the focus from the board.
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    if role in ("link", "tab"):
        made.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    made.clicked.connect(lambda: action())
    return made


def text_field(purpose: str, most: int) -> QLineEdit:
    made = QLineEdit(placeholderText=purpose, maxLength=most)
    made.setAccessibleName(purpose)
    return made


def copy_field(name: str, text: str) -> QBoxLayout:
    def copy() -> None:
        QApplication.clipboard().setText(text)
        copier.setText(t("invite.copied"))

    shown = QLineEdit(text, readOnly=True)
    shown.setAccessibleName(name)
    shown.setCursorPosition(0)
    copier = button(t("invite.copy"), copy)
    return row(shown, copier)


def row(*parts: Part, gap: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = 8) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    layout.setSpacing(gap)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def box(layout: QLayout, role: str = "clear", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(*parts: Part, gap: int = 10) -> QFrame:
    return box(column(*parts, gap=gap), "card", 16)


def separator() -> QFrame:
    return box(row(), "separator")


def centered(widget: QWidget, width: int) -> QBoxLayout:
    """As wide as `width`, if there is room."""
    widget.setMaximumWidth(width)
    layout = row(None, widget, None, gap=0)
    layout.setStretch(1, 1000)
    return layout


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    area.viewport().setAutoFillBackground(False)
    content.setAutoFillBackground(False)
    return area


class Rows(QWidget):
    """A column whose rows are made once for each key, so that an update never replaces a button mid-click."""

    def __init__(self, gap: int = 8) -> None:
        super().__init__()
        self._layout = column(gap=gap)
        self._rows: dict[Hashable, QWidget] = {}
        self.setLayout(self._layout)
        self.hide()

    def fill(self, makers: Mapping[Hashable, Callable[[], QWidget]]) -> None:
        for key in self._rows.keys() - makers.keys():
            gone = self._rows.pop(key)
            self._layout.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        for index, (key, make) in enumerate(makers.items()):
            if key not in self._rows:
                self._rows[key] = make()
                self._layout.insertWidget(index, self._rows[key])
                self._rows[key].show()
        self.setVisible(bool(makers))

    def show_one(self, key: Hashable, make: Callable[[], QWidget] | None) -> None:
        self.fill({key: make} if make else {})
