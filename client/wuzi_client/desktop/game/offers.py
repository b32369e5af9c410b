"""Offers of an undo, a draw or a rematch."""

from functools import partial

from PySide6.QtWidgets import QWidget

from wuzi.protocol.views import OfferView
from wuzi.rules import other
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui.phrases import name_of
from wuzi_client.desktop.ui.widgets import Part, Rows, Text, box, button, column, row, say
from wuzi_client.desktop.ui.words import t


def open_offers(table: Table) -> list[OfferView]:
    """A rematch offer is a seek, not part of the game's log, so it is the lobby that keeps it current."""
    if not table.view.result:
        return table.view.offers
    return [
        OfferView(kind="rematch", seat=other(seek.seat))
        for seek in table.client.lobby.seeks
        if seek.rematch_of == table.view.id and seek.seat is not None
    ]


def show_offers(rows: Rows, table: Table) -> None:
    rows.fill({repr(offer): partial(_offer, rows, table, offer) for offer in open_offers(table)})


def _offer(rows: Rows, table: Table, offer: OfferView) -> QWidget:
    def answer(accept: bool) -> None:
        table.desk.tasks.send(table.game.answer(offer.kind, accept, seat=other(offer.seat)))

    text = t(
        "lobby.rematchBy" if offer.kind == "rematch" else f"offer.{offer.kind}",
        name=name_of(table.view.players[offer.seat]),
        moves=", ".join(map(str, offer.removes)) or t("game.pass"),
    )
    say(rows, text)
    reply: Part
    if other(offer.seat) in table.seats:
        reply = row(
            button(t("offer.accept"), partial(answer, True), "primary"),
            button(t("offer.decline"), partial(answer, False)),
        )
    else:
        reply = Text(t("offer.waiting"), "detail")
    return box(column(Text(text), reply), "offer", 11)
