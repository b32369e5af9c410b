"""What may need attention on any page: the connection, challenges and passing messages.

They float over the page, because a board that moved under the pointer would cause a wrong move.
"""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from wuzi_client import Client, SeekView
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.ui.phrases import describe_seek, name_of
from wuzi_client.desktop.ui.widgets import Rows, Text, box, button, column, em, row, say
from wuzi_client.desktop.ui.words import t

_CHALLENGES_SHOWN = 3
_MARGIN = 14


class Notices(QObject):
    def __init__(self, desk: Desk, over: QWidget) -> None:
        super().__init__(over)
        self._desk, self._over = desk, over
        self._link, self._message = Text(role="notice", center=True), Text(role="notice", center=True)
        self._challenges = Rows()
        for widget in self._link, self._message, self._challenges:
            widget.setParent(over)
            widget.hide()
        for widget in self._link, self._message:
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self._message.hide)
        over.installEventFilter(self)

    def tell(self, text: str) -> None:
        self._message.tell(text)
        say(self._over, text)
        self._expiry.start(3000 + 50 * len(text))
        self._place()

    def refresh(self, game: str | None) -> None:
        """`game` is the one on show, which has its own place for a rematch offer."""
        client = self._desk.connection.client
        self._link.tell(t("app.connecting") if client and not client.connected else "")
        seeks = [
            (seek, client)
            for seek in (client.lobby.seeks if client else [])
            if client and seek.opponent == client.user.name and not (game and seek.rematch_of == game)
        ]
        shown = seeks[:_CHALLENGES_SHOWN]
        self._challenges.fill(
            {(pair[0].id, t("app.name")): partial(self._challenge, *pair) for pair in shown}
        )
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _challenge(self, seek: SeekView, client: Client) -> QWidget:
        send = self._desk.tasks.send
        title = t("lobby.rematchBy" if seek.rematch_of else "lobby.challengedBy", name=name_of(seek.user))
        say(self._over, title)
        answers = row(
            button(t("offer.accept"), lambda: send(client.accept(seek.id)), "primary"),
            button(t("offer.decline"), lambda: send(client.decline(seek.id))),
        )
        return box(column(Text(title, "name"), Text(describe_seek(seek), "detail"), answers), "challenge", 14)

    def _place(self) -> None:
        room, width = self._over.size(), em(22)
        height = self._challenges.heightForWidth(width)
        self._challenges.setGeometry(room.width() - width - _MARGIN, _MARGIN, width, max(0, height))
        for label in self._link, self._message:
            label.ensurePolished()
            wanted = label.fontMetrics().size(0, label.text()).width() + em(3.5)
            width = min(wanted, em(42), room.width() - 2 * _MARGIN)
            height = label.heightForWidth(width)
            top = 6 if label is self._link else room.height() - height - _MARGIN
            label.setGeometry((room.width() - width) // 2, top, width, height)
        for widget in self._challenges, self._link, self._message:
            widget.raise_()
