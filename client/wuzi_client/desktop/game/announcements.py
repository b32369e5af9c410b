"""The sound, the notice and the words for a screen reader that go with each event."""

from PySide6.QtWidgets import QWidget

from wuzi import rules
from wuzi_client.desktop.game.status import headline
from wuzi_client.desktop.game.table import Table
from wuzi_client.desktop.ui.phrases import color_name, is_solo, name_of
from wuzi_client.desktop.ui.widgets import say
from wuzi_client.desktop.ui.words import t

_NOTABLE_REFUND = 5000


def announce(event: rules.Event, table: Table, board: QWidget) -> None:
    desk, seats = table.desk, table.seats
    match event:
        case rules.Moved() | rules.Selected():
            desk.play("move")
            say(board, t("spoken.move", color=color_name(event.color), point=event.point or t("game.pass")))
        case rules.Undone():
            desk.play("undo")
            say(board, t("spoken.undo", moves=", ".join(map(str, event.removed)) or t("game.pass")))
        case rules.ColorChosen():
            name = name_of(table.view.players[event.seat])
            say(board, t("lobby.plays", name=name, color=color_name(event.color)))
        case rules.SidesChanged():
            say(board, t("spoken.sides"))
        case rules.Proposed():
            say(board, t("spoken.proposed", moves=", ".join(map(str, event.points))))
        case rules.Offered() if not is_solo(table.view) and event.seat not in seats:
            desk.play("notice")
        case rules.Declined() if rules.other(event.seat) in seats:
            desk.notify(t(f"offer.declined.{event.offer}"))
        case rules.ClaimFailed():
            desk.notify(t("game.claimFailed"))
        case rules.Resumed() if event.refund > _NOTABLE_REFUND and desk.connection.server:
            desk.notify(t("game.refunded"))
        case rules.Ended():
            winner = event.result.winner
            desk.play("notice" if winner is None or not seats else "win" if winner in seats else "loss")
            say(board, headline(table))
