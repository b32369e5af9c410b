"""The browser client's colors, light and dark."""

from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

_COLORS = {
    "page": ("#f4f0e8", "#181715"),
    "card": ("#fffdf9", "#242220"),
    "well": ("#ece6da", "#322f2b"),
    "border": ("#e0d8c8", "#3b3833"),
    "text": ("#2b2620", "#ebe6dd"),
    "quiet": ("#6b6254", "#a9a194"),
    "faint": ("#b5ac9c", "#6a645a"),
    "accent": ("#22705a", "#6cc3a4"),
    "accent_hover": ("#1b5e4b", "#84d2b6"),
    "on_accent": ("#ffffff", "#10231c"),
    "tint": ("#e1f0e8", "#243a32"),
    "loss": ("#b7352a", "#f0897d"),
    "wood_light": ("#ecc888", "#cfa866"),
    "wood_dark": ("#dcae66", "#b98d4c"),
}
_ROLES = {
    "page": "Window",
    "card": "Base Button ToolTipBase",
    "well": "AlternateBase",
    "text": "WindowText Text ButtonText ToolTipText",
    "quiet": "PlaceholderText",
    "accent": "Highlight Accent Link",
    "on_accent": "HighlightedText",
}
_FOLDER = Path(__file__).parent
_STYLE = Template((_FOLDER / "style.qss").read_text("utf-8"))
_SMALLEST_POINTS = 10.5


def color(name: str) -> QColor:
    """The named color in the current theme."""
    return QColor(_COLORS[name][QApplication.palette().window().color().lightness() < 128])


def apply(window: QWidget, theme: str) -> None:
    is_dark = theme == "dark" or (
        theme == "system" and QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    )
    colors = {name: pair[is_dark] for name, pair in _COLORS.items()}
    palette = QPalette(QColor(colors["card"]), QColor(colors["page"]))
    for name, roles in _ROLES.items():
        for role in roles.split():
            palette.setColor(QPalette.ColorRole[role], QColor(colors[name]))
    for role in _ROLES["text"].split():
        palette.setColor(QPalette.ColorGroup.Disabled, QPalette.ColorRole[role], QColor(colors["faint"]))
    window.setStyleSheet("")  # A widget with a style sheet would keep the old palette.
    QApplication.setPalette(palette)

    font = QApplication.font()
    points = max(font.pointSizeF(), _SMALLEST_POINTS)
    font.setPointSizeF(points)
    QApplication.setFont(font)
    sizes = {name: f"{points * by:.1f}pt" for name, by in (("small", 0.92), ("large", 1.25), ("huge", 1.9))}
    window.setStyleSheet(_STYLE.substitute(colors | sizes, folder=_FOLDER.as_posix()))
