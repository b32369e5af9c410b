"""A placeholder that says that a page is loading, or why it could not be loaded."""

from wuzi_client.desktop.app import App
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, button, card, centered, column, em, row


class WaitingPage(Page):
    def __init__(self, app: App, heading: str, detail: str = "", commands: Commands | None = None) -> None:
        super().__init__(app)
        buttons = [button(t(key), command) for key, command in (commands or {}).items() if command]
        if not buttons:
            self.setLayout(column(Text(heading, "detail", center=True)))
            return
        texts = [Text(heading, "heading", center=True)]
        texts += [Text(detail, center=True)] if detail else []
        self.setLayout(column(None, centered(card(*texts, row(*buttons), gap=14), em(38)), None, None))
