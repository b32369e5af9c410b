"""What fills the window below its header."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wuzi_client import Update
from wuzi_client.desktop.desk import Desk

# What a page can do, by the catalog key of its name. None is for what it cannot do just now.
Commands = dict[str, Callable[[], object] | None]


class Page(QWidget):
    """`changed` says that `title` or `commands` would now give something else."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def title(self) -> str:
        return ""

    def commands(self) -> Commands:
        return {}

    def receive(self, update: Update) -> None:
        """The client has news."""

    def refresh(self) -> None:
        """A preference has changed."""

    def leave(self) -> None:
        """Undo what was asked of the server."""
