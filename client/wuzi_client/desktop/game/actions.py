"""What a player can do besides placing a stone. The Game menu and the buttons both show these."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from math import ceil

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi.rules import Next, Seat, other
from wuzi_client.desktop.board.layout import PANEL_EMS
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.game.offers import open_offers
from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.routes import GameRoute
from wuzi_client.desktop.starting import ask_for_game
from wuzi_client.desktop.ui.descriptions import is_solo
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Rows, box, button, column, em, row

# In pixels: what a button adds to its text, with the gap; the panel's margins, with a scroll bar.
_BUTTON_PADDING, _PANEL_PADDING = 28, 36


def game_commands(controller: GameController, page: QWidget) -> Commands:
    view, tasks = controller.view, controller.app.tasks
    if view.next:
        return _during_the_game(controller, view.next, page) if controller.seats else {}
    if controller.rematch:
        return {"game.toRematch": partial(controller.app.go, GameRoute(controller.rematch))}
    if controller.seats and view.policy.may_rematch and not open_offers(controller):
        offer = partial(controller.game.offer, "rematch")
        return {
            "game.rematch": lambda: tasks.start(ask_for_game(controller.app, controller.client, page, offer))
        }
    return {}


def _during_the_game(controller: GameController, next: Next, page: QWidget) -> Commands:
    view, game, seats, tasks = controller.view, controller.game, controller.seats, controller.app.tasks
    asked = {offer.kind for offer in view.offers if offer.seat in seats}
    last_mover = other(next.seat) if view.can_undo[other(next.seat)] else next.seat
    undoer = last_mover if len(seats) == 2 else seats[0]
    commands: Commands = {}

    def add(key: str, is_possible: bool, command: Callable[[], object]) -> None:
        commands[key] = command if is_possible else None

    async def if_sure(key: str, question: str, command: rules.Command) -> None:
        if await confirm(page, t(question), t(key)):
            controller.submit(command)

    def add_confirmed(key: str, question: str, command: rules.Command, *, is_possible: bool = True) -> None:
        add(key, is_possible, lambda: tasks.start(if_sure(key, question, command), controller))

    if view.policy.may_undo:
        add(
            "game.undo",
            view.can_undo[undoer] and "undo" not in asked,
            lambda: tasks.send(_undo(controller, undoer)),
        )
    if is_solo(view):
        add("game.redo", view.can_redo, lambda: tasks.send(game.redo()))
        if controller.client.lobby.computer_levels:
            add(
                "computer.hint",
                controller.action is not None,
                lambda: tasks.start(controller.ask_for_hint(), controller),
            )
    if "pass" in next.actions:
        question = "game.passDraws" if view.moves[-1:] == ["pass"] else "game.passSure"
        add_confirmed("game.pass", question, rules.Move(view.version, None), is_possible=next.seat in seats)
    if is_solo(view):
        add("game.changeSides", view.can_change_sides, lambda: tasks.send(game.change_sides()))
    if "claim_foul" in next.actions and next.seat in seats:
        add_confirmed("game.claim", "game.claimSure", rules.ClaimFoul(view.version))
    add("game.draw", not view.can_abort and "draw" not in asked, lambda: tasks.send(game.offer("draw")))
    if view.can_abort:
        commands["game.abort"] = lambda: tasks.send(game.abort())
    else:
        add_confirmed("game.resign", "game.resignSure", rules.Resign())
    return commands


async def _undo(controller: GameController, seat: Seat) -> None:
    """Ask for an undo. A user who holds both seats also accepts it for the other seat."""
    await controller.game.offer("undo", seat=seat)
    if len(controller.seats) == 2:
        await controller.game.answer("undo", True, seat=other(seat))


class ActionButtons(Rows):
    def __init__(self) -> None:
        super().__init__()
        self._commands: Commands = {}
        self._enable: dict[str, Callable[[bool], None]] = {}

    def present(self, commands: Commands) -> None:
        self._commands = commands
        self.show_one(tuple(commands), self._make if commands else None)
        for key, command in commands.items():
            self._enable[key](command is not None)

    def _make(self) -> QWidget:
        buttons = {
            key: button(
                t(key),
                partial(self._run, key),
                "primary" if key in ("game.rematch", "desktop.nextGame") else "",
            )
            for key in self._commands
        }
        self._enable = {key: each.setEnabled for key, each in buttons.items()}
        rows = (row(*(buttons[key] for key in keys), gap=4) for keys in self._in_rows(list(buttons)))
        return box(column(*rows, gap=4))

    def _in_rows(self, keys: list[str]) -> list[list[str]]:
        """The fewest even rows in which the labels fit, whatever the language and the font."""
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        widths = {key: QFontMetrics(font).horizontalAdvance(t(key)) + _BUTTON_PADDING for key in keys}
        for count in range(1, len(keys) + 1):
            cuts = (ceil(index * len(keys) / count) for index in range(count + 1))
            rows = [keys[start:end] for start, end in pairwise(cuts)]
            if all(sum(widths[key] for key in each) <= em(PANEL_EMS) - _PANEL_PADDING for each in rows):
                break
        return rows

    def _run(self, key: str) -> None:
        if command := self._commands.get(key):
            command()
