"""The instructions and buttons for each step of an opening."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi.rules import Color, Next
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.ui.descriptions import color_name, name_of
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Rows, Text, box, button, column, read_aloud, row


def show_guide(rows: Rows, controller: GameController) -> None:
    view = controller.view
    make = partial(_guide, rows, controller, view.next) if view.next and view.in_opening else None
    rows.show_one((view.version, controller.defers_color, tuple(controller.marked)), make)


def _guide(rows: Rows, controller: GameController, next: Next) -> QWidget:
    view, instruction = controller.view, _instruction(controller, next)
    read_aloud(rows, instruction)
    parts: list[Part] = [Text(instruction)]
    if view.may_swap and view.declared is not None:
        parts.append(Text(t("guide.declared", count=view.declared), "detail"))
    if view.may_swap and controller.action == "move" and view.moves:
        parts.append(Text(t("guide.fair"), "detail"))
    parts += _controls(controller, next)
    if controller.defers_color:
        parts.append(button(t("guide.back"), partial(controller.defer_color, False)))
    return box(column(*parts, gap=6), "offer", 11)


def _instruction(controller: GameController, next: Next) -> str:
    match controller.action, next.actions[1:]:
        case "move", _:
            key = f"{'zone' if next.zone else 'move'}.{next.color}"
        case "choose_color", ():
            key = "choose"
        case "choose_color", (second, *_):
            key = "chooseOrMove" if second == "move" else "chooseOrPropose"
        case _:
            key = controller.action or f"waiting.{next.actions[0]}"
    return t(
        f"guide.{key}",
        name=name_of(controller.view.players[next.seat]),
        number=len(controller.view.moves) + 1,
        count=next.count,
        color=color_name(next.color),
    )


def _controls(controller: GameController, next: Next) -> list[Part]:
    version, count = controller.view.version, next.count or 0

    def sender(text: str, command: rules.Command, role: str = "primary") -> QWidget:
        return button(text, partial(controller.submit, command), role)

    match controller.action:
        case "choose_color":
            colors = (sender(t(f"guide.take.{color}"), rules.ChooseColor(version, color)) for color in Color)
            if len(next.actions) == 1:
                return [row(*colors)]
            text = t("guide.addTwo") if next.actions[1] == "move" else t("guide.offerMany", count=count)
            return [row(*colors), button(text, partial(controller.defer_color, True))]
        case "declare":
            counts = [sender(str(n), rules.Declare(version, n), "choice") for n in range(1, count + 1)]
            return [row(*counts[first : first + 8], gap=4) for first in range(0, count, 8)]
        case "propose":
            text = t("guide.send", marked=len(controller.marked), count=count)
            send = sender(text, rules.Propose(version, tuple(controller.marked)))
            send.setEnabled(len(controller.marked) == count)
            return [send]
    return []
