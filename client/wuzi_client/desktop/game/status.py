"""Whose turn it is, or how the game ended."""

import math

from wuzi.rules import Opening
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui.phrases import (
    color_name,
    describe_result,
    is_computer,
    joined,
    name_of,
    rating_change,
)
from wuzi_client.desktop.ui.words import t

# No level thinks this long, so the engine is still being compiled.
_WARMING_UP = 6000


def headline(table: Table) -> str:
    view, seats = table.view, table.seats
    if not view.next:
        return describe_result(view, seats)
    mover = view.players[view.next.seat]
    if len(seats) != 1:
        return t("game.toMove", color=color_name(mover.color))
    if is_computer(mover):
        return t("computer.thinking")
    return t("game.yourTurn") if view.next.seat in seats else t("game.theirTurn", name=name_of(mover))


def detail(table: Table) -> str:
    view = table.view
    own = view.players[table.seats[0]] if len(table.seats) == 1 else None
    if view.result:
        change = rating_change(own.rating_change if own else None)
        return joined(t(f"reason.{view.result.reason}"), change and f"{t('leaderboard.rating')} {change}")
    if table.unconfirmed and not table.client.connected:
        return t("game.sending")
    is_slow = view.next and view.players[view.next.seat].computer_level and table.game.age > _WARMING_UP
    if is_slow and table.desk.connection.server is None:
        return t("desktop.warmingUp")
    if own and view.settings.opening != Opening.FREE:
        return t("guide.youHoldForNow" if view.may_swap else "guide.youHold", color=color_name(own.color))
    return ""


def countdowns(table: Table) -> str:
    return "\n".join(
        t(
            f"countdown.{countdown.kind}",
            name=name_of(table.view.players[countdown.seat]),
            seconds=max(0, math.ceil((countdown.remaining - table.game.age) / 1000)),
        )
        for countdown in table.view.countdowns
    )
