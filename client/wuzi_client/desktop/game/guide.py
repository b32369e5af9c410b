"""What is to be done now, during an opening."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi.rules import Color, Next
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui.phrases import color_name, name_of
from wuzi_client.desktop.ui.widgets import Part, Rows, Text, box, button, column, row, say
from wuzi_client.desktop.ui.words import t


def show_guide(rows: Rows, table: Table) -> None:
    view = table.view
    make = partial(_guide, rows, table, view.next) if view.next and view.in_opening else None
    rows.show_one((view.version, table.goes_on, tuple(table.marked)), make)


def _guide(rows: Rows, table: Table, next: Next) -> QWidget:
    view, instruction = table.view, _instruction(table, next)
    say(rows, instruction)
    parts: list[Part] = [Text(instruction)]
    if view.may_swap and view.declared is not None:
        parts.append(Text(t("guide.declared", count=view.declared), "detail"))
    if view.may_swap and table.task == "move" and view.moves:
        parts.append(Text(t("guide.fair"), "detail"))
    parts += _controls(table, next)
    if table.goes_on:
        parts.append(button(t("guide.back"), partial(table.go_on, False)))
    return box(column(*parts, gap=6), "offer", 11)


def _instruction(table: Table, next: Next) -> str:
    match table.task, next.actions[1:]:
        case "move", _:
            key = f"{'zone' if next.zone else 'move'}.{next.color}"
        case "choose_color", ():
            key = "choose"
        case "choose_color", (second, *_):
            key = "chooseOrMove" if second == "move" else "chooseOrPropose"
        case _:
            key = table.task or f"waiting.{next.actions[0]}"
    return t(
        f"guide.{key}",
        name=name_of(table.view.players[next.seat]),
        number=len(table.view.moves) + 1,
        count=next.count,
        color=color_name(next.color),
    )


def _controls(table: Table, next: Next) -> list[Part]:
    version, count = table.view.version, next.count or 0

    def sender(text: str, command: rules.Command, role: str = "primary") -> QWidget:
        return button(text, partial(table.submit, command), role)

    match table.task:
        case "choose_color":
            colors = (sender(t(f"guide.take.{color}"), rules.ChooseColor(version, color)) for color in Color)
            if len(next.actions) == 1:
                return [row(*colors)]
            text = t("guide.addTwo") if next.actions[1] == "move" else t("guide.offerMany", count=count)
            return [row(*colors), button(text, partial(table.go_on, True))]
        case "declare":
            counts = [sender(str(n), rules.Declare(version, n), "choice") for n in range(1, count + 1)]
            return [row(*counts[first : first + 8], gap=4) for first in range(0, count, 8)]
        case "propose":
            text = t("guide.send", marked=len(table.marked), count=count)
            send = sender(text, rules.Propose(version, tuple(table.marked)))
            send.setEnabled(len(table.marked) == count)
            return [send]
    return []
