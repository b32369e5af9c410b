"""Changing the window's own server: its engines, and who can reach it."""

import re
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from wuzi.system.programs import is_program
from wuzi_client import WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.lobby.seeking import set_option
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.system.tasks import Pending, in_thread
from wuzi_client.desktop.ui.dialogs import Dialog, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import ElidedText, Part, Rows, Text, box, button, column, copy_field, row


def network_controls(app: App) -> list[Part]:
    connection = app.connection
    is_shared = connection.hosting.is_shared

    async def toggle() -> None:
        switch.setEnabled(False)
        try:
            await connection.share(not is_shared)
        except WuziError:
            if isValid(switch):
                switch.setEnabled(True)
            raise

    switch = button(
        t(f"desktop.network.{'close' if is_shared else 'open'}"), lambda: app.tasks.start(toggle())
    )
    if not is_shared:
        return [Text(t("desktop.network.explain"), "detail"), switch]
    address = copy_field(t("desktop.server.address"), connection.public_url)
    return [Text(t("desktop.network.isOpen"), "detail"), address, switch]


def engine_name(path: Path, taken: list[str]) -> str:
    """An unused name for an engine, made from its file name in the characters that the server allows."""
    stem = path.name.removesuffix(".exe").removeprefix("pbrain-")
    stem = re.sub(r"^[\W\d_]+|[^\w.-]", "", stem)[:20] or "engine"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


class EnginesDialog(Dialog):
    def __init__(self, app: App, window: QWidget) -> None:
        rows = Rows()
        explanation = Text(t("desktop.engines.explain"))
        super().__init__(window, t("desktop.engines.title"), explanation, rows, dismiss="app.close")
        self._app, self._rows = app, rows
        self.add_button(t("desktop.engines.add"), lambda: app.tasks.start(self._choose()), default=True)
        app.connection.hosting_changed.connect(self._refresh)
        self._refresh()

    @property
    def _engines(self) -> dict[str, str]:
        return self._app.connection.hosting.engines

    def _refresh(self) -> None:
        self._rows.fill({name: partial(self._row, name, path) for name, path in self._engines.items()})
        self.fit()

    def _row(self, name: str, path: str) -> QWidget:
        layout = row()
        layout.addLayout(column(ElidedText(name), ElidedText(path, "detail"), gap=0), 1)
        layout.addWidget(button(t("desktop.engines.remove"), partial(self._remove, name)))
        return box(layout, "offer", 10)

    async def _choose(self) -> None:
        chooser = QFileDialog(self, t("desktop.engines.title"))
        chooser.setFileMode(QFileDialog.FileMode.ExistingFile)
        if await show_dialog(chooser):
            await self.attempt(self._add(chooser.selectedFiles()[0]), close=False)

    async def _add(self, path: str) -> None:
        if not await Pending(in_thread(lambda: is_program(path))):
            raise LocalError("no_program", name=Path(path).name)
        name = engine_name(Path(path), list(self._engines))
        await self._app.connection.set_engines(self._engines | {name: path})
        set_option(self._app, "level", name)

    def _remove(self, name: str) -> None:
        others = {other: path for other, path in self._engines.items() if other != name}
        self._app.tasks.start(self.attempt(self._app.connection.set_engines(others), close=False))
