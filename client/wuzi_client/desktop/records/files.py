"""Opening and saving records. The server reads and writes the formats, so this only handles files."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from wuzi.records import FORMATS, Format
from wuzi_client import Client, Refused, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.routes import ReplayRoute
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.system.files import write_whole
from wuzi_client.desktop.system.tasks import Pending, in_thread
from wuzi_client.desktop.ui.dialogs import inform, show_dialog
from wuzi_client.desktop.ui.i18n import explain, t
from wuzi_client.desktop.ui.widgets import Text

# The default limit of a server.
MAX_RECORD_BYTES = 4 * 1024 * 1024

_RECENT_KEPT = 10
_SLOW_BYTES = 200_000
_PATTERNS = "*.sgf *.psq *.lib *.sav *.rif *.txt"


async def choose_record(app: App, window: QWidget) -> str | None:
    dialog = QFileDialog(window, t("open.title"), _last_folder(app))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([f"{t('desktop.records')} ({_PATTERNS})", f"{t('desktop.allFiles')} (*)"])
    return dialog.selectedFiles()[0] if await show_dialog(dialog) else None


async def open_file(
    app: App, client: Client, window: QWidget, path: Path, encoding: str | None = None
) -> None:
    try:
        content = await Pending(in_thread(lambda: _read(path)))
        if len(content) > _SLOW_BYTES:
            app.notify(t("app.loading"))
        records = await app.tasks.run(client.rest.read_records(content, encoding=encoding))
    except WuziError as error:
        if error.code == "no_file":
            app.set_preferences(
                recent_files=tuple(old for old in app.preferences.recent_files if old != str(path))
            )
        await _show_error(window, t("desktop.cannotOpen", name=path.name), error)
    else:
        _remember(app, path)
        app.go(ReplayRoute(records, path, encoding))


async def open_text(app: App, client: Client, text: str) -> None:
    content = _within_limit(text.encode(errors="replace"))
    app.go(ReplayRoute(await app.tasks.run(client.rest.read_records(content))))


async def save(page: Page, name: str, write: Callable[[Format], Coroutine[Any, Any, str]]) -> None:
    app, window = page.app, page.window()
    # Parentheses in a filter's name would be taken for its patterns.
    filters = {
        f"{t(f'format.{format}').replace('（', '(').partition('(')[0].strip()} (*{kind.suffix})": format
        for format, kind in FORMATS.items()
    }
    dialog = QFileDialog(window, t("save.title"), _last_folder(app))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix("sgf")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(FORMATS[filters[chosen]].suffix))
    dialog.selectFile(f"{name}.sgf")
    if not await show_dialog(dialog):
        return
    path, chosen = Path(dialog.selectedFiles()[0]), filters.get(dialog.selectedNameFilter(), "sgf")
    # A suffix that the user typed takes precedence over the selected filter.
    format = next(
        (each for each in (chosen, *FORMATS) if FORMATS[each].suffix == path.suffix.lower()), chosen
    )
    try:
        text = await app.tasks.run(write(format))
        await Pending(in_thread(lambda: _write(path, text)))
    except WuziError as error:
        await _show_error(window, t("desktop.cannotSave", name=path.name), error)
    else:
        if format != "svg":
            _remember(app, path)
        app.notify(t("desktop.saved", name=path.name))


async def _show_error(window: QWidget, what: str, error: WuziError) -> None:
    await inform(window, t("app.name"), Text(what, "name"), Text(explain(error)))


def _last_folder(app: App) -> str:
    if recent := app.preferences.recent_files:
        return str(Path(recent[0]).parent)
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def _remember(app: App, path: Path) -> None:
    app.set_preferences(
        recent_files=tuple(dict.fromkeys([str(path), *app.preferences.recent_files]))[:_RECENT_KEPT]
    )


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise LocalError("no_file")
        with path.open("rb") as file:
            return _within_limit(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise LocalError("disk", cause=error.strerror) from error


def _within_limit(content: bytes) -> bytes:
    if len(content) > MAX_RECORD_BYTES:
        raise Refused("record_too_large", "The file is too large.")
    return content


def _write(path: Path, text: str) -> None:
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise LocalError("disk", cause=error.strerror) from error
