"""Whose turn it is, or how the game ended."""

import math

from wuzi.rules import Opening, other
from wuzi.rules.settings import opening_of
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.ui.descriptions import (
    color_name,
    describe_result,
    is_computer,
    joined,
    name_of,
    rating_change,
)
from wuzi_client.desktop.ui.i18n import format_date, t


def headline(controller: GameController) -> str:
    view, seats = controller.view, controller.seats
    if not view.next:
        return describe_result(view, seats)
    mover = view.players[view.next.seat]
    if len(seats) != 1:
        return t("game.toMove", color=color_name(mover.color))
    if is_computer(mover):
        return t("computer.thinking")
    return t("game.yourTurn") if view.next.seat in seats else t("game.theirTurn", name=name_of(mover))


def detail(controller: GameController) -> str:
    view = controller.view
    own = view.players[controller.seats[0]] if len(controller.seats) == 1 else None
    if view.result:
        change = rating_change(own.rating_change if own else None)
        return joined(t(f"reason.{view.result.reason}"), change and f"{t('leaderboard.rating')} {change}")
    if controller.unconfirmed and not controller.client.connected:
        return t("game.sending")
    if view.clocks and not controller.client.connected:
        return t("game.clockUnknown")
    if view.clocks and controller.game.is_paused:
        return t("game.paused")
    if view.next and view.next.seat in view.awaited:
        return t("game.clockHeld", name=name_of(view.players[view.next.seat]))
    if view.next and view.moves[-1:] == ["pass"]:
        name = name_of(view.players[other(view.next.seat)])
        return t("game.passedToYou" if controller.action else "game.passed", name=name)
    if controller.engine_starting == view.version:
        return t("game.engineStarting")
    if own and opening_of(view.settings) != Opening.FREE:
        return t("guide.youHoldForNow" if view.may_swap else "guide.youHold", color=color_name(own.color))
    return ""


def deadline(controller: GameController) -> str:
    view = controller.view
    if not (view.deadline and view.next):
        return ""
    key = "game.deadline" if view.next.seat in controller.seats else "game.theirDeadline"
    return t(key, name=name_of(view.players[view.next.seat]), date=format_date(view.deadline))


def countdowns(controller: GameController) -> str:
    return "\n".join(
        t(
            f"countdown.{countdown.kind}",
            name=name_of(controller.view.players[countdown.seat]),
            seconds=max(0, math.ceil((countdown.remaining - controller.game.age) / 1000)),
        )
        for countdown in controller.view.countdowns
        if controller.client.connected
    )
