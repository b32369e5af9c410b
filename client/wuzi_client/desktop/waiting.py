"""What the window shows instead of a page: that it is on its way, or why it is not."""

from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.ui.widgets import Text, button, card, centered, column, em, row
from wuzi_client.desktop.ui.words import t


class WaitingPage(Page):
    def __init__(self, desk: Desk, heading: str, detail: str = "", ways_on: Commands | None = None) -> None:
        super().__init__(desk)
        buttons = [button(t(key), command) for key, command in (ways_on or {}).items() if command]
        if not buttons:
            self.setLayout(column(Text(heading, "detail", center=True)))
            return
        texts = [Text(heading, "heading", center=True)]
        texts += [Text(detail, center=True)] if detail else []
        self.setLayout(column(None, centered(card(*texts, row(*buttons), gap=14), em(38)), None, None))
