"""What a player can do besides placing a stone. The Game menu and the buttons both show these."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi.rules import Next, Seat, other
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.game.offers import open_offers
from wuzi_client.desktop.page import Commands
from wuzi_client.desktop.routes import GameRoute
from wuzi_client.desktop.ui.descriptions import is_solo
from wuzi_client.desktop.ui.dialogs import confirm
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Rows, box, button, column, row

# For each number of buttons, how many go in each row.
_ROWS = {1: [1], 2: [2], 3: [3], 4: [2, 2], 5: [3, 2], 6: [3, 3], 7: [4, 3], 8: [4, 2, 2]}


def game_commands(controller: GameController, page: QWidget) -> Commands:
    view, tasks = controller.view, controller.app.tasks
    if view.next:
        return _during_the_game(controller, view.next, page) if controller.seats else {}
    if view.rematch:
        return {"game.toRematch": partial(controller.app.go, GameRoute(view.rematch))}
    if controller.seats and not open_offers(controller):
        return {"game.rematch": lambda: tasks.send(controller.game.offer("rematch"))}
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

    def add_confirmed(key: str, question: str, command: rules.Command) -> None:
        commands[key] = lambda: tasks.start(if_sure(key, question, command), controller)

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
                controller.action == "move",
                lambda: tasks.start(controller.ask_for_hint(), controller),
            )
    if "pass" in next.actions:
        add("game.pass", next.seat in seats, lambda: controller.submit(rules.Move(view.version, None)))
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
            key: button(t(key), partial(self._run, key), "primary" if key == "game.rematch" else "")
            for key in self._commands
        }
        self._enable = {key: each.setEnabled for key, each in buttons.items()}
        remaining = iter(buttons.values())
        rows = (row(*islice(remaining, count), gap=4) for count in _ROWS[len(buttons)])
        return box(column(*rows, gap=4))

    def _run(self, key: str) -> None:
        if command := self._commands.get(key):
            command()
