"""Opening a page of the browser client, for what the window does not do itself."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from wuzi_client.desktop.ui.dialogs import inform
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, copy_field


async def open_in_browser(parent: QWidget, title: str, link: str) -> None:
    if not QDesktopServices.openUrl(QUrl(link)):
        await inform(parent, title, Text(t("desktop.noBrowser")), copy_field(title, link))
