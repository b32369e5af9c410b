"""One game, and what the user is in the middle of doing in it."""

import asyncio

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from wuzi import rules
from wuzi.rules import Point, Setup
from wuzi_client import Client, Game, Refused, WuziError
from wuzi_client.desktop.board.marks import Marks, Stone, last_move, position_after, stones_of
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.ui.words import t

_ASK_AGAIN_AFTER = 2  # seconds


class Table(QObject):
    """`view` is what is on the screen, so a click names the version that the user saw."""

    changed = Signal()

    def __init__(self, parent: QObject, desk: Desk, client: Client, game: Game) -> None:
        super().__init__(parent)
        self.desk, self.client, self.game = desk, client, game
        self.view, self.seats = game.view, game.seats
        # Our move, shown at once and kept until the server has it.
        self.unconfirmed: Point | None = None
        # The second way on from a choice of color, once picked, and the fifth moves marked so far.
        self.goes_on = False
        self.marked: list[Point] = []
        self._hint: Point | None = None
        self._asking: object = None
        self._looking_at: int | None = None

    @property
    def is_playing(self) -> bool:
        return bool(self.seats and self.view.next)

    @property
    def task(self) -> str | None:
        """What the user is doing now, if it is their turn."""
        next = self.view.next
        return next.actions[self.goes_on] if next and next.seat in self.seats else None

    @property
    def is_pointing(self) -> bool:
        return self.task in ("move", "propose", "select") and not self.unconfirmed

    @property
    def shown(self) -> int:
        """How many moves are on the board."""
        return len(self.view.moves) if self._looking_at is None else self._looking_at

    @property
    def position(self) -> Setup:
        return position_after(self.view.moves[: self.shown], self.view.settings.setup)

    @property
    def placing(self) -> rules.Color | None:
        return (
            self.view.next.color if self.view.next and self.is_pointing and self._looking_at is None else None
        )

    def marks(self) -> Marks:
        view, stones, preferences = self.view, stones_of(self.position), self.desk.preferences
        is_latest = self._looking_at is None
        next = view.next if is_latest else None
        proposed = self.marked if self.task == "propose" else view.proposals
        return Marks(
            size=view.settings.size,
            stones=stones,
            numbers=preferences.numbers,
            coordinates=preferences.coordinates,
            last_move=last_move(stones),
            line=view.winning_line if is_latest else (),
            unconfirmed=Stone(self.unconfirmed, next.color) if next and self.unconfirmed else None,
            proposed=[Stone(point, next.color, n) for n, point in enumerate(proposed, 1)] if next else (),
            ringed=[self._hint] if next and self._hint else (),
            crossed=next.forbidden if next else (),
            faded=[point for offer in view.offers for point in offer.removes] if next else (),
            shaded=next.zone if next and next.zone and not view.proposals else (),
        )

    def catch_up(self) -> None:
        view = self.game.view
        if view.version != self.view.version or view.result:
            self.unconfirmed, self._hint, self.goes_on, self.marked = None, None, False, []
        if view.version != self.view.version and (self.seats or len(view.moves) <= self.shown):
            self._looking_at = None
        self.view = view
        self.changed.emit()

    def look_at(self, moves: int) -> None:
        self._looking_at = moves if moves < len(self.view.moves) else None
        self.changed.emit()

    def go_on(self, goes_on: bool) -> None:
        self.goes_on, self.marked = goes_on, []
        self.changed.emit()

    def submit(self, command: rules.Command) -> None:
        self.desk.tasks.send(self.game.submit(command))

    def pick(self, point: Point) -> None:
        """A point was clicked or typed."""
        if not (self.view.next and self.is_pointing):
            self.desk.notify(t("error.wrong_action" if self.task else "error.not_your_turn"))
            return
        self._looking_at = None
        if self.task == "select":
            self.submit(rules.Select(self.view.version, point))
        elif self.task == "propose":
            others = [old for old in self.marked if old != point]
            self.marked = others if point in self.marked else [*others, point][-(self.view.next.count or 1) :]
        else:
            self.desk.tasks.start(self._move(point))
        self.changed.emit()

    async def ask_for_hint(self) -> None:
        """Just after a launch the computer is still warming up, so the question is put again."""
        asking = self._asking = object()
        version, run = self.view.version, self.desk.tasks.run
        while asking is self._asking and version == self.view.version:
            try:
                point = await run(self.game.hint())
            except Refused as refusal:
                if refusal.code != "computer_not_ready":
                    raise
                self.desk.notify(t("computer.thinking"))
                await run(asyncio.sleep(_ASK_AGAIN_AFTER))
                continue
            if version == self.view.version:
                self._hint, self._looking_at = point, None
                self.desk.notify(t("computer.hintIs", point=point or t("game.pass")))
                self.changed.emit()
            return

    async def _move(self, point: Point) -> None:
        """The table does not own this, so the move is delivered even if the user leaves the page."""
        self.unconfirmed = point
        try:
            await self.desk.tasks.run(self.game.submit(rules.Move(self.view.version, point)))
        except WuziError:
            if isValid(self):
                self.unconfirmed = None
                self.changed.emit()
            raise
