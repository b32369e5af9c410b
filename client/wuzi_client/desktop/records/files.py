"""Opening and saving records. The server reads and writes the formats, so all that is here is the disk."""

from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from wuzi.records import FORMATS, Format
from wuzi_client import Client, Refused, WuziError
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.places import Replay
from wuzi_client.desktop.system.files import write_whole
from wuzi_client.desktop.system.tasks import Pending, in_thread
from wuzi_client.desktop.system.trouble import Trouble
from wuzi_client.desktop.ui.dialogs import inform, shown
from wuzi_client.desktop.ui.widgets import Text
from wuzi_client.desktop.ui.words import explain, t

# As much as a server takes, unless its operator says otherwise.
MAX_RECORD_BYTES = 4 * 1024 * 1024

_RECENT_KEPT = 10
_SLOW_BYTES = 200_000
_PATTERNS = "*.sgf *.psq *.lib *.sav *.rif *.txt"


async def choose_record(desk: Desk, window: QWidget) -> str | None:
    dialog = QFileDialog(window, t("open.title"), _last_folder(desk))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([f"{t('desktop.records')} ({_PATTERNS})", f"{t('desktop.allFiles')} (*)"])
    return dialog.selectedFiles()[0] if await shown(dialog) else None


async def open_file(desk: Desk, client: Client, window: QWidget, path: Path) -> None:
    try:
        content = await Pending(in_thread(lambda: _read(path)))
        if len(content) > _SLOW_BYTES:
            desk.notify(t("app.loading"))
        records = await desk.tasks.run(client.rest.read_records(content))
    except WuziError as error:
        if error.code == "no_file":
            desk.prefer(recent_files=tuple(old for old in desk.preferences.recent_files if old != str(path)))
        await _complain(window, t("desktop.cannotOpen", name=path.name), error)
    else:
        _remember(desk, path)
        desk.go(Replay(records, path))


async def open_text(desk: Desk, client: Client, text: str) -> None:
    content = _within_limit(text.encode(errors="replace"))
    desk.go(Replay(await desk.tasks.run(client.rest.read_records(content))))


async def save(page: Page, name: str, write: Callable[[Format], Coroutine[Any, Any, str]]) -> None:
    desk, window = page.desk, page.window()
    # Parentheses in a filter's name would be taken for its patterns.
    filters = {
        f"{t(f'format.{format}').replace('（', '(').partition('(')[0].strip()} (*{kind.suffix})": format
        for format, kind in FORMATS.items()
    }
    dialog = QFileDialog(window, t("save.title"), _last_folder(desk))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix("sgf")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(FORMATS[filters[chosen]].suffix))
    dialog.selectFile(f"{name}.sgf")
    if not await shown(dialog):
        return
    path, chosen = Path(dialog.selectedFiles()[0]), filters.get(dialog.selectedNameFilter(), "sgf")
    # A suffix that was typed counts for more than the filter that happened to be on.
    format = next(
        (each for each in (chosen, *FORMATS) if FORMATS[each].suffix == path.suffix.lower()), chosen
    )
    try:
        text = await desk.tasks.run(write(format))
        await Pending(in_thread(lambda: _write(path, text)))
    except WuziError as error:
        await _complain(window, t("desktop.cannotSave", name=path.name), error)
    else:
        if format != "svg":
            _remember(desk, path)
        desk.notify(t("desktop.saved", name=path.name))


async def _complain(window: QWidget, what: str, error: WuziError) -> None:
    await inform(window, t("app.name"), Text(what, "name"), Text(explain(error)))


def _last_folder(desk: Desk) -> str:
    if recent := desk.preferences.recent_files:
        return str(Path(recent[0]).parent)
    return QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)


def _remember(desk: Desk, path: Path) -> None:
    desk.prefer(recent_files=tuple(dict.fromkeys([str(path), *desk.preferences.recent_files]))[:_RECENT_KEPT])


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Trouble("no_file")
        with path.open("rb") as file:
            return _within_limit(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise Trouble("disk", cause=error.strerror) from error


def _within_limit(content: bytes) -> bytes:
    if len(content) > MAX_RECORD_BYTES:
        raise Refused("record_too_large", "The file is too large.")
    return content


def _write(path: Path, text: str) -> None:
    try:
        write_whole(path, text.encode())
    except OSError as error:
        raise Trouble("disk", cause=error.strerror) from error
