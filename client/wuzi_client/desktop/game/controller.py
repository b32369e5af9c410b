"""One game, and what the user is in the middle of doing in it."""

import asyncio
from contextlib import suppress
from typing import cast

from PySide6.QtCore import QObject, Signal
from shiboken6 import isValid

from wuzi import rules
from wuzi.rules import Point, Setup
from wuzi.rules.openings import OpeningAction
from wuzi.rules.symmetry import first_twins
from wuzi_client import Client, Game, Refused, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.marks import Marks, Stone, last_move, position_after, stones_of
from wuzi_client.desktop.game.hints import describe_hint, hinted_points
from wuzi_client.desktop.ui.i18n import t

_ASK_AGAIN_AFTER = 2  # seconds


class GameController(QObject):
    """`view` is what is on the screen, so a click names the version that the user saw."""

    changed = Signal()

    def __init__(self, parent: QObject, app: App, client: Client, game: Game) -> None:
        super().__init__(parent)
        self.app, self.client, self.game = app, client, game
        self.view, self.seats = game.view, game.seats
        # The user's move, shown at once and kept until the server acknowledges it.
        self.unconfirmed: Point | None = None
        # Whether the user will add stones or offer fifth moves instead of choosing a color.
        self.defers_color = bool(self.marked and self.view.next and self.view.next.actions[0] != "propose")
        self.rematch = game.view.rematch
        # The version in which the server said that the engine is still starting.
        self.engine_starting: int | None = None
        self._hint: rules.Command | None = None
        self._asking: object = None
        self._browsed_to: int | None = None

    @property
    def marked(self) -> list[Point]:
        """The fifth moves that the user has marked so far."""
        return self.app.marked.get((self.view.id, self.view.version), [])

    @marked.setter
    def marked(self, points: list[Point]) -> None:
        self.app.marked.pop((self.view.id, self.view.version), None)
        if points:
            self.app.marked[self.view.id, self.view.version] = points

    @property
    def is_playing(self) -> bool:
        return bool(self.seats and self.view.next)

    @property
    def action(self) -> str | None:
        """The action that the user is to take, or None if it is not their turn."""
        next = self.view.next
        return next.actions[self.defers_color] if next and next.seat in self.seats else None

    @property
    def needs_point(self) -> bool:
        return self.action in ("move", "propose", "select") and not self.unconfirmed

    @property
    def shown(self) -> int:
        """How many moves are on the board."""
        return len(self.view.moves) if self._browsed_to is None else self._browsed_to

    @property
    def position(self) -> Setup:
        return position_after(self.view.moves[: self.shown], self.view.settings.setup)

    @property
    def placing(self) -> rules.Color | None:
        return (
            self.view.next.color if self.view.next and self.needs_point and self._browsed_to is None else None
        )

    def marks(self) -> Marks:
        view, stones, preferences = self.view, stones_of(self.position), self.app.preferences
        is_latest = self._browsed_to is None
        next = view.next if is_latest else None
        proposed = self.marked if self.action == "propose" else view.proposals
        return Marks(
            size=view.settings.size,
            stones=stones,
            numbers=preferences.numbers,
            coordinates=preferences.coordinates,
            last_move=last_move(stones),
            line=view.winning_line if is_latest else (),
            unconfirmed=Stone(self.unconfirmed, next.color) if next and self.unconfirmed else None,
            proposed=[Stone(point, next.color, n) for n, point in enumerate(proposed, 1)] if next else (),
            ringed=hinted_points(self._hint) if next else (),
            crossed=next.forbidden if next else (),
            faded=[point for offer in view.offers for point in offer.removes] if next else (),
            shaded=next.zone if next and next.zone and not view.proposals else (),
        )

    def catch_up(self) -> None:
        view = self.game.view
        if view.version != self.view.version or view.result:
            self.unconfirmed, self._hint, self.defers_color, self.marked = None, None, False, []
        if view.version != self.view.version and (self.seats or len(view.moves) <= self.shown):
            self._browsed_to = None
        self.view, self.rematch = view, view.rematch or self.rematch
        self.changed.emit()

    def browse_to(self, moves: int) -> None:
        self._browsed_to = moves if moves < len(self.view.moves) else None
        self.changed.emit()

    def defer_color(self, defers_color: bool) -> None:
        self.defers_color, self.marked = defers_color, []
        self.changed.emit()

    def submit(self, command: rules.Command) -> None:
        self.app.tasks.send(self.game.submit(command))

    def pick(self, point: Point) -> None:
        """Act on a point that was clicked or typed."""
        if not (self.view.next and self.needs_point):
            self.app.notify(t("error.wrong_action" if self.action else "error.not_your_turn"))
            return
        self._browsed_to = None
        if self.action == "select":
            self.submit(rules.Select(self.view.version, point))
        elif self.action == "propose":
            self._mark(point, self.view.next.count or 1)
        else:
            self.app.tasks.start(self._move(point))
        self.changed.emit()

    async def ask_for_hint(self) -> None:
        """Show a hint. The request is repeated while the computer is still starting up."""
        asking = self._asking = object()
        version, action, run = self.view.version, self.action, self.app.tasks.run
        while action and asking is self._asking and version == self.view.version:
            try:
                hint = await run(self._fetch_hint(action))
            except Refused as refusal:
                if refusal.code != "computer_not_ready":
                    raise
                self.app.notify(t("game.engineStarting"))
                await run(asyncio.sleep(_ASK_AGAIN_AFTER))
                continue
            if version == self.view.version:
                self._hint, self._browsed_to = hint, None
                self.app.notify(describe_hint(hint, action))
                self.changed.emit()
            return

    async def watch_rematch(self) -> None:
        """A spectator is not told of a rematch without asking."""
        with suppress(WuziError):  # An earlier server does not know the request.
            if rematch := await self.app.tasks.run(self.game.watch_rematch()):
                self.show_rematch(rematch)

    def show_rematch(self, rematch: str) -> None:
        if rematch != self.rematch:
            self.rematch = rematch
            self.app.notify(t("game.rematchStarted"))
            self.changed.emit()

    async def _fetch_hint(self, action: str) -> rules.Command:
        """An earlier server gives hints only for plain moves, and would refuse an `action`."""
        if action == "move" and self.view.next and self.view.next.actions[0] == "move":
            return rules.Move(self.view.version, await self.game.hint())
        return await self.game.advice(cast(OpeningAction, action))

    def _mark(self, point: Point, count: int) -> None:
        """Mark a fifth move or remove its mark, or say why the server would refuse it."""
        board, marked = rules.Board(self.view.settings.size), self.marked
        for stone in self.view.stones:
            board = board.place(stone.point, stone.color)
        if point in marked:
            self.marked = [old for old in marked if old != point]
        elif any(stone.point == point for stone in self.view.stones):
            self.app.notify(t("point.occupied", point=point))
        elif len(marked) == count:
            self.app.notify(t("guide.full", count=count))
        elif (twin := first_twins(board, [*marked, point])[point]) != point:
            self.app.notify(t("guide.mirror", point=point, twin=twin, number=marked.index(twin) + 1))
        else:
            self.marked = [*marked, point]

    async def _move(self, point: Point) -> None:
        """Send a move. This job has no owner, so it goes on even if the user leaves the page."""
        self.unconfirmed = point
        try:
            await self.app.tasks.run(self.game.submit(rules.Move(self.view.version, point)))
        except WuziError:
            if isValid(self):
                self.unconfirmed = None
                self.changed.emit()
            raise
