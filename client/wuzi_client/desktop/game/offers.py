"""Offers of an undo, a draw or a rematch."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi.protocol.views import OfferView
from wuzi.rules import other
from wuzi_client.desktop.game.controller import GameController
from wuzi_client.desktop.starting import ask_for_game
from wuzi_client.desktop.ui.descriptions import name_of
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Rows, Text, box, button, column, read_aloud, row


def open_offers(controller: GameController) -> list[OfferView]:
    """A rematch offer is a seek, not part of the game's log, so it is the lobby that keeps it current."""
    if not controller.view.result:
        return controller.view.offers
    return [
        OfferView(kind="rematch", seat=other(seek.seat))
        for seek in controller.client.lobby.seeks
        if seek.rematch_of == controller.view.id and seek.seat is not None
    ]


def show_offers(rows: Rows, controller: GameController) -> None:
    rows.fill({repr(offer): partial(_offer, rows, controller, offer) for offer in open_offers(controller)})


def _offer(rows: Rows, controller: GameController, offer: OfferView) -> QWidget:
    def answer(accept: bool) -> None:
        app = controller.app
        request = partial(controller.game.answer, offer.kind, accept, seat=other(offer.seat))
        if accept and offer.kind == "rematch":
            app.tasks.start(ask_for_game(app, controller.client, rows, request))
        else:
            app.tasks.send(request())

    text = t(
        "lobby.rematchBy" if offer.kind == "rematch" else f"offer.{offer.kind}",
        name=name_of(controller.view.players[offer.seat]),
        moves=", ".join(map(str, offer.removes)) or t("game.pass"),
    )
    read_aloud(rows, text)
    reply: Part
    if other(offer.seat) in controller.seats:
        reply = row(
            button(t("offer.accept"), partial(answer, True), "primary"),
            button(t("offer.decline"), partial(answer, False)),
        )
    else:
        reply = Text(t("offer.waiting"), "detail")
    return box(column(Text(text), reply), "offer", 11)
