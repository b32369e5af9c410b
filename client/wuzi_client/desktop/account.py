"""Signing in, registering and signing out."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from wuzi_client import Rest, Session
from wuzi_client.desktop.app import App
from wuzi_client.desktop.ui.choices import field
from wuzi_client.desktop.ui.dialogs import Dialog, confirm, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Text, button


def how_to_play_rated(app: App) -> str:
    """For a guest."""
    may_register = app.connection.catalog.site.registration
    return t("settings.ratedNeedsAccount" if may_register else "settings.ratedNeedsSignIn")


async def sign_in(app: App, parent: QWidget, *, registering: bool = False) -> None:
    window, client, site = parent.window(), app.connection.client, app.connection.catalog.site
    if client is None and not app.connection.needs_account:
        return
    registering = registering and site.registration
    title = t("account.register" if registering else "account.signIn")
    name, password = QLineEdit(), QLineEdit(echoMode=QLineEdit.EchoMode.Password)

    take_games = QCheckBox(t("account.takeGames", name=client.user.name) if client else "")
    take_games.setChecked(client is not None)
    warning = Text(role="loss")
    warning.hide()

    def warn(takes_games: bool) -> None:
        warning.show_text(
            t("account.leaveGames") if client and client.lobby.games and not takes_games else ""
        )
        dialog.fit()

    take_games.toggled.connect(warn)

    def submit() -> None:
        credentials, enter = (
            (name.text().strip(), password.text()),
            Rest.register if registering else partial(Rest.sign_in, take_guest_games=take_games.isChecked()),
        )
        app.tasks.start(dialog.attempt(app.connection.change_user(lambda rest: enter(rest, *credentials))))

    def switch() -> None:
        dialog.reject()
        app.tasks.start(sign_in(app, window, registering=not registering))

    parts: list[Part] = [field(t("account.name"), name), field(t("account.password"), password)]
    if registering:
        parts.insert(1, Text(t("account.nameHint"), "detail"))
        parts.append(Text(t("account.passwordHint"), "detail"))
        if client:
            parts.insert(0, Text(t("account.keepGames")))
    elif client:
        parts += take_games, Text(t("account.takeGamesHint"), "detail"), warning
    if site.registration:
        parts.append(button(t("account.haveOne" if registering else "account.needOne"), switch, "link"))
    else:
        parts.append(Text(t("account.askForOne"), "detail"))
    dialog = Dialog(window, title, *parts)
    dialog.add_button(title, submit, default=True)
    name.setFocus()
    await show_dialog(dialog)


async def sign_out(app: App, window: QWidget) -> None:
    async def become_guest(rest: Rest) -> Session | None:
        await rest.sign_out()
        return await rest.become_guest() if app.connection.catalog.site.guests else None

    client = app.connection.client
    has_games = client and client.lobby.games
    if not has_games or await confirm(window, t("account.leaveGames"), t("account.signOut")):
        await app.connection.change_user(become_guest)
