"""A player's color, name, rating and clock."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from wuzi.rules import Color, Seat
from wuzi_client.desktop.board.drawing import paint_stone
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui import theme
from wuzi_client.desktop.ui.phrases import color_name, name_of, rating_change
from wuzi_client.desktop.ui.widgets import Name, Text, em, row, say, set_role
from wuzi_client.desktop.ui.words import t

_LOW_TIME = 20_000


def format_clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours = f"{minutes // 60}:" if minutes >= 60 else ""
    tenths = f".{milliseconds // 100 % 10}" if milliseconds < 10_000 else ""
    return f"{hours}{minutes % 60:02}:{seconds:02}{tenths}"


class Disc(QWidget):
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
    def __init__(self, table: Table, seat: Seat) -> None:
        super().__init__()
        self._table, self._seat = table, seat
        self._disc, self._name = Disc(), Name()
        self._rating, self._change = Text(role="detail", wrap=False), Text(wrap=False)
        self._clock = Text(role="clock", wrap=False, center=True)
        self._has_warned = False
        self.setLayout(row(self._disc, self._name, self._rating, self._change, None, self._clock))
        self.setMinimumHeight(em(2.4))

    def refresh(self) -> None:
        view = self._table.view
        player = view.players[self._seat]
        self._disc.present(player.color, is_ringed=view.next is not None and view.next.seat == self._seat)
        name, seats = name_of(player), self._table.seats
        if len(seats) == 2:
            name = color_name(player.color)
        elif self._seat in seats and player.guest and not self._table.desk.connection.has_company:
            name = t("settings.me")
        self._name.setText(name)
        self._rating.tell(str(player.rating or ""))
        self._change.tell(rating_change(player.rating_change))
        set_role(self._change, "loss" if (player.rating_change or 0) < 0 else "gain")
        self.tick()

    def tick(self) -> None:
        table = self._table
        clocks, control = table.game.clocks, table.view.settings.clock
        self._clock.tell(format_clock(clocks[self._seat]) if clocks else "")
        if clocks and control:
            is_running = table.view.running == self._seat
            is_low = is_running and clocks[self._seat] < min(_LOW_TIME, 1000 * control.initial / 3)
            set_role(self._clock, "clock-low" if is_low else "clock-running" if is_running else "clock")
            if is_low and not self._has_warned and self._seat in table.seats:
                table.desk.play("low_time")
                say(self, t("spoken.lowTime"))
            self._has_warned = is_low
