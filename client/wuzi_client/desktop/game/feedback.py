"""The sound, the notice and the words for a screen reader that go with each event."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi.protocol.views import OfferView
from wuzi_client import GameEvent
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.game.status import headline
from wuzi_client.desktop.ui.descriptions import color_name, is_solo, name_of
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import read_aloud

_NOTABLE_REFUND = 5000


def tell_of_lapses(before: Sequence[OfferView], update: GameEvent, controller: GameController) -> None:
    """`before` are the offers that were open before the event."""
    view, seats = controller.view, controller.seats
    is_answer = isinstance(update.event, rules.Declined | rules.Undone | rules.Ended)
    if is_answer or not seats or is_solo(view) or update.next is None:
        return
    still_open = {(offer.kind, offer.seat) for offer in update.offers}
    lapses = [
        t(
            f"offer.lapsed.{offer.kind}.{'own' if offer.seat in seats else 'their'}",
            name=name_of(view.players[offer.seat]),
        )
        for offer in before
        if (offer.kind, offer.seat) not in still_open
    ]
    if lapses:
        controller.app.notify("\n".join(lapses))


def give_feedback(event: rules.Event, controller: GameController, board: QWidget) -> None:
    app, seats = controller.app, controller.seats
    match event:
        case rules.Moved() | rules.Selected():
            app.play_sound("move")
            read_aloud(
                board, t("spoken.move", color=color_name(event.color), point=event.point or t("game.pass"))
            )
        case rules.Undone():
            app.play_sound("undo")
            read_aloud(board, t("spoken.undo", moves=", ".join(map(str, event.removed)) or t("game.pass")))
        case rules.ColorChosen():
            name = name_of(controller.view.players[event.seat])
            read_aloud(board, t("lobby.plays", name=name, color=color_name(event.color)))
        case rules.SidesChanged():
            read_aloud(board, t("spoken.sides"))
        case rules.Proposed():
            read_aloud(board, t("spoken.proposed", moves=", ".join(map(str, event.points))))
        case rules.Offered() if not is_solo(controller.view) and event.seat not in seats:
            app.call_attention()
        case rules.Left() | rules.Returned() if event.seat not in seats:
            name = name_of(controller.view.players[event.seat])
            app.notify(t("spoken.left" if isinstance(event, rules.Left) else "spoken.returned", name=name))
        case rules.Declined() if rules.other(event.seat) in seats:
            app.notify(t(f"offer.declined.{event.offer}"))
        case rules.ClaimFailed():
            app.notify(t("game.claimFailed"))
        case rules.Resumed() if event.refund > _NOTABLE_REFUND and app.connection.server:
            app.notify(t("game.refunded"))
        case rules.Ended():
            winner = event.result.winner
            app.play_sound("notice" if winner is None or not seats else "win" if winner in seats else "loss")
            read_aloud(board, headline(controller))
