"""What may need attention on any page: the connection, challenges, announcements and other messages.

They float over the page, because a board that moved under the pointer would cause a wrong move.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from wuzi_client import Client, SeekView
from wuzi_client.desktop.app import App
from wuzi_client.desktop.starting import accept
from wuzi_client.desktop.ui.descriptions import describe_seek, name_of
from wuzi_client.desktop.ui.i18n import language, t
from wuzi_client.desktop.ui.widgets import Rows, Text, box, button, column, em, read_aloud, row

_CHALLENGES_SHOWN = 3
_ALERTS_SHOWN = 2
_MARGIN = 14


class Notices(QObject):
    """`changed` is emitted when an alert comes or goes."""

    changed = Signal()

    def __init__(self, app: App, over: QWidget) -> None:
        super().__init__(over)
        self._app, self._over = app, over
        self._connection_status, self._message = (
            Text(role="notice", center=True),
            Text(role="notice", center=True),
        )
        self._cards = Rows()
        self._announcement: str | None = None
        self._dismissed: str | None = None
        self._game: str | None = None
        self._alerts: dict[str, Mapping[str, Callable[[], object]]] = {}
        for widget in self._connection_status, self._message, self._cards:
            widget.setParent(over)
            widget.hide()
        for widget in self._connection_status, self._message:
            widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._expiry = QTimer(self, singleShot=True)
        self._expiry.timeout.connect(self._message.hide)
        over.installEventFilter(self)

    @property
    def need_answer(self) -> bool:
        client = self._app.connection.client
        return bool(self._alerts or self._app.own_notices.items or (client and client.challenges))

    def add_alert(self, text: str, buttons: Mapping[str, Callable[[], object]]) -> None:
        self._alerts[text] = buttons
        read_aloud(self._over, text)
        self.changed.emit()

    def clear_alerts(self) -> None:
        self._alerts.clear()

    def show_text(self, text: str) -> None:
        self._message.show_text(text)
        read_aloud(self._over, text)
        self._expiry.start(3000 + 50 * len(text))
        self._place()

    def refresh(self, game: str | None) -> None:
        """`game` is the id of the game on the screen, whose page shows its own rematch offer."""
        client = self._app.connection.client
        self._connection_status.show_text(t("app.connecting") if client and not client.connected else "")
        self._announcement = client.lobby.announcement if client else None
        cards: dict[Hashable, Callable[[], QWidget]] = {}
        for notice in self._app.own_notices.items[:1]:
            cards["notice", notice.id, language()] = partial(self._app.own_notices.card, notice, self._over)
        if self._announcement and self._announcement != self._dismissed:
            cards[self._announcement, language()] = self._announcement_card
        if client:
            seeks = [seek for seek in client.challenges if not game or seek.rematch_of != game]
            for seek in seeks[:_CHALLENGES_SHOWN]:
                cards[seek.id, language()] = partial(self._challenge, seek, client)
        for text in list(self._alerts)[-_ALERTS_SHOWN:]:
            cards["alert", text, language()] = partial(self._alert_card, text)
        self._game = game
        self._cards.fill(cards)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _announcement_card(self) -> QWidget:
        def dismiss() -> None:
            self._dismissed = self._announcement
            self.refresh(self._game)

        return box(column(Text(self._announcement or ""), button(t("app.close"), dismiss)), "challenge", 14)

    def _alert_card(self, text: str) -> QWidget:
        def close() -> None:
            self._alerts.pop(text, None)
            self.changed.emit()

        def answer(action: Callable[[], object]) -> None:
            close()
            action()

        buttons = [
            button(t(key), partial(answer, action), "primary") for key, action in self._alerts[text].items()
        ]
        return box(column(Text(text), row(*buttons, button(t("app.close"), close))), "challenge", 14)

    def _challenge(self, seek: SeekView, client: Client) -> QWidget:
        title = t("lobby.rematchBy" if seek.rematch_of else "lobby.challengedBy", name=name_of(seek.user))
        read_aloud(self._over, title)
        description = describe_seek(seek, self._app.connection.catalog)
        answers = row(
            button(t("offer.accept"), partial(accept, self._app, client, self._over, seek.id), "primary"),
            button(t("offer.decline"), lambda: self._app.tasks.send(client.decline(seek.id))),
        )
        return box(column(Text(title, "name"), Text(description, "detail"), answers), "challenge", 14)

    def _place(self) -> None:
        room, width = self._over.size(), em(22)
        height = self._cards.heightForWidth(width)
        # In a game the cards cover the move list, so that both clocks stay visible.
        top = max(0, min(em(15), room.height() - height)) if self._game else _MARGIN
        self._cards.setGeometry(room.width() - width - _MARGIN, top, width, max(0, height))
        for label in self._connection_status, self._message:
            label.ensurePolished()
            wanted = label.fontMetrics().size(0, label.text()).width() + em(3.5)
            width = min(wanted, em(42), room.width() - 2 * _MARGIN)
            height = label.heightForWidth(width)
            top = 6 if label is self._connection_status else room.height() - height - _MARGIN
            label.setGeometry((room.width() - width) // 2, top, width, height)
        for widget in self._cards, self._connection_status, self._message:
            widget.raise_()
