"""Starting a game from a position."""

from functools import partial

from wuzi.records.record import Fouls
from wuzi.rules import Color, Rule, Settings, Setup
from wuzi_client import Client, Opponent
from wuzi_client.desktop.catalog import fouls_under
from wuzi_client.desktop.lobby.options import GameOptions
from wuzi_client.desktop.lobby.seeking import ComputerSelect, seek
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.ui.choices import Choice, field
from wuzi_client.desktop.ui.descriptions import color_name, joined
from wuzi_client.desktop.ui.dialogs import Dialog, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Text, button, row


def play_from_position(
    page: Page, client: Client, rule: Rule, size: int, fouls: Fouls, position: Setup
) -> None:
    app, catalog = page.app, page.app.connection.catalog
    color = Choice({color: color_name(color) for color in Color})
    color.choose(position.to_move)
    clock = Choice({"none": t("settings.noClock")} | {each.id: each.id for each in catalog.clocks})

    def start(opponent: Opponent) -> None:
        time = GameOptions(clock=clock.value).time_control(catalog)
        settings = partial(
            Settings, rule, size, fouls=fouls_under(catalog, rule, fouls), clock=time, setup=position
        )
        job = seek(app, client, dialog, settings, opponent, 0 if color.value == Color.BLACK else 1)
        app.tasks.start(dialog.attempt(job))

    description = joined(
        t("game.toMove", color=color_name(position.to_move)), t(f"rule.{rule}"), t("settings.casual")
    )
    parts: list[Part] = [
        Text(description, "detail"),
        field(t("settings.seat"), color),
        field(t("settings.clock"), clock),
    ]
    if client.lobby.computer_levels:
        level = ComputerSelect(app, client, "level", t("computer.levelLabel"))
        parts.append(row(level, button(t("computer.play"), lambda: start(level.opponent), "primary")))
    others = {"lobby.self": Opponent("self"), "lobby.invite": Opponent("link")}
    parts.append(row(*(button(t(key), partial(start, opponent)) for key, opponent in others.items())))
    dialog = Dialog(page, t("continue.title"), *parts)
    app.tasks.start(show_dialog(dialog))
