"""Dialogs that the window's coroutines await. None runs an event loop of its own."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget
from shiboken6 import isValid

from wuzi_client import WuziError
from wuzi_client.desktop.system.tasks import Job, Pending
from wuzi_client.desktop.ui.i18n import explain, t
from wuzi_client.desktop.ui.widgets import Part, Text, button, column, em, read_aloud


async def show_dialog(dialog: QDialog) -> bool:
    """Show a dialog, and return whether it was accepted. Its widgets can be read until the next await."""
    answer = Future[bool]()
    dialog.finished.connect(lambda code: None if answer.done() else answer.set_result(bool(code)))
    dialog.open()
    try:
        return await Pending(answer)
    finally:
        if isValid(dialog):
            dialog.deleteLater()


class Dialog(QDialog):
    """A title, some parts, a place to say what went wrong, and buttons."""

    def __init__(self, parent: QWidget, title: str, *parts: Part, dismiss: str = "lobby.cancel") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self._problem = Text(role="loss")
        self._problem.hide()
        self._is_busy = False
        self._buttons = QDialogButtonBox()
        self.dismiss = button(t(dismiss), self.reject)
        self._buttons.addButton(self.dismiss, QDialogButtonBox.ButtonRole.RejectRole)
        self._layout = column(*parts, self._problem, self._buttons, gap=12)
        self._layout.setContentsMargins(20, 18, 20, 16)
        self.setLayout(self._layout)
        self.setFixedWidth(em(32))

    def add_button(self, text: str, action: Callable[[], object], *, default: bool = False) -> QPushButton:
        made = button(text, action, "primary" if default else "")
        roles = QDialogButtonBox.ButtonRole
        self._buttons.addButton(made, roles.AcceptRole if default else roles.ActionRole)
        made.setDefault(default)
        return made

    def open(self) -> None:
        self.fit()
        super().open()

    def fit(self) -> None:
        self.ensurePolished()
        self._layout.activate()
        self.setFixedHeight(max(self.heightForWidth(self.width()), self._layout.totalMinimumSize().height()))

    async def attempt(self, job: Job, *, close: bool = True) -> None:
        """Run the dialog's job. If the job fails, the dialog stays open and shows the error."""
        if self._is_busy:
            job.close()
            return
        self._set_busy(True)
        try:
            await job
        except WuziError as error:
            if not isValid(self):
                raise
            self._set_busy(False, explain(error))
        else:
            if isValid(self):
                self._set_busy(False)
                if close:
                    self.accept()

    def _set_busy(self, is_busy: bool, problem: str = "") -> None:
        self._is_busy = is_busy
        for each in self._buttons.buttons():
            each.setEnabled(not is_busy or each is self.dismiss)
        self.setCursor(Qt.CursorShape.BusyCursor if is_busy else Qt.CursorShape.ArrowCursor)
        self._problem.show_text(problem)
        read_aloud(self, problem)
        self.fit()


async def confirm(parent: QWidget, question: str, answer: str) -> bool:
    """Ask a question. Enter and Escape both answer no, because yes cannot be taken back."""
    dialog = Dialog(parent, t("app.name"), Text(question))
    dialog.add_button(answer, dialog.accept)
    dialog.dismiss.setDefault(True)
    dialog.dismiss.setFocus()
    return await show_dialog(dialog)


async def inform(parent: QWidget, title: str, *parts: Part) -> None:
    dialog = Dialog(parent, title, *parts, dismiss="app.close")
    dialog.dismiss.setDefault(True)
    await show_dialog(dialog)
