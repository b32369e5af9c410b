"""The base class of the pages that fill the window below its header."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from wuzi_client import Update
from wuzi_client.desktop.app import App

# Menu commands by the translation key of their label. None disables a command.
Commands = dict[str, Callable[[], object] | None]


class Page(QWidget):
    """`changed` says that `title` or `commands` would now give something else."""

    changed = Signal()

    def __init__(self, app: App) -> None:
        super().__init__()
        self.app = app

    def title(self) -> str:
        return ""

    def commands(self) -> Commands:
        return {}

    def receive(self, update: Update) -> None:
        """Called with each update from the client."""

    def refresh(self) -> None:
        """Called when a preference has changed."""

    def leave(self) -> None:
        """Called before the page is replaced, to end its subscriptions on the server."""
