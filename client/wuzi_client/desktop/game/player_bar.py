"""A player's color, name, rating and clock."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wuzi.rules import Color, Seat
from wuzi_client.desktop.board.drawing import paint_stone
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.descriptions import color_name, format_days, name_of, rating_change
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import ElidedText, Text, em, read_aloud, row, set_role

_LOW_TIME = 20_000


def format_clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours = f"{minutes // 60}:" if minutes >= 60 else ""
    tenths = f".{milliseconds // 100 % 10}" if milliseconds < 10_000 else ""
    return f"{hours}{minutes % 60:02}:{seconds:02}{tenths}"


class StoneIcon(QWidget):
    """A stone, with a ring if it is that player's turn."""

    def __init__(self, color: Color = Color.BLACK) -> None:
        super().__init__()
        self.setFixedSize(em(1.9), em(1.9))
        self.present(color, is_ringed=False)

    def present(self, color: Color, *, is_ringed: bool) -> None:
        self._color, self._is_ringed = color, is_ringed
        self.setAccessibleName(color_name(color))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        center, radius = QRectF(self.rect()).center(), self.width() / 2 - 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_stone(painter, center, radius, self._color)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(theme.color("faint"))
            painter.drawEllipse(center, radius, radius)
            if self._is_ringed:
                painter.setPen(QPen(theme.color("accent"), 2))
                painter.drawEllipse(center, radius + 3, radius + 3)


class PlayerBar(QWidget):
    def __init__(self, controller: GameController, seat: Seat) -> None:
        super().__init__()
        self._controller, self._seat = controller, seat
        self._stone, self._name = StoneIcon(), ElidedText()
        self._rating, self._change = Text(role="detail", wrap=False), Text(wrap=False)
        self._clock = Text(role="clock", wrap=False, center=True)
        self._has_warned = False
        self.setLayout(row(self._stone, self._name, self._rating, self._change, None, self._clock))
        self.setMinimumHeight(em(2.4))

    def refresh(self) -> None:
        view = self._controller.view
        player = view.players[self._seat]
        self._stone.present(player.color, is_ringed=view.next is not None and view.next.seat == self._seat)
        name, seats = name_of(player), self._controller.seats
        if len(seats) == 2:
            name = color_name(player.color)
        elif self._seat in seats and player.guest and not self._controller.app.connection.is_multiuser:
            name = t("settings.me")
        self._name.setText(name)
        self._rating.show_text(str(player.rating or ""))
        self._change.show_text(rating_change(player.rating_change))
        set_role(self._change, "loss" if (player.rating_change or 0) < 0 else "gain")
        self.tick()

    def tick(self) -> None:
        controller = self._controller
        clocks, control = controller.game.clocks, controller.view.settings.clock
        if not controller.client.connected and self._clock.text():
            set_role(self._clock, "clock")  # The server may be down, and then no clock is running.
            return
        is_slow = controller.view.settings.pace == "slow"
        self._clock.show_text(
            (format_days if is_slow else format_clock)(clocks[self._seat]) if clocks else ""
        )
        if clocks and control:
            is_running = controller.view.running == self._seat
            whole = 1000 * control.initial
            is_low = is_running and clocks[self._seat] < (whole / 5 if is_slow else min(_LOW_TIME, whole / 3))
            set_role(self._clock, "clock-low" if is_low else "clock-running" if is_running else "clock")
            if is_low and not (is_slow or self._has_warned) and self._seat in controller.seats:
                controller.app.play_sound("low_time")
                read_aloud(self, t("spoken.lowTime"))
            self._has_warned = is_low
