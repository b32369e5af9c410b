"""Starting a game from a position."""

from dataclasses import replace
from functools import partial

from wuzi.rules import Color, Refusal, Rule, Settings, Setup, TimeControl
from wuzi.rules.resuming import progress
from wuzi_client import Client, Opponent
from wuzi_client.desktop.catalog import fouls_under
from wuzi_client.desktop.lobby.seeking import ComputerSelect, seek
from wuzi_client.desktop.page import Page
from wuzi_client.desktop.records.cursor import RecordCursor
from wuzi_client.desktop.ui.choices import Choice, field
from wuzi_client.desktop.ui.descriptions import color_name, describe_clock, joined
from wuzi_client.desktop.ui.dialogs import Dialog, show_dialog
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Part, Text, button, row


def play_from_position(page: Page, client: Client, cursor: RecordCursor) -> None:
    app, catalog, record = page.app, page.app.connection.catalog, cursor.record
    rule, size = record.rule or Rule.FREESTYLE, record.size
    fouls = fouls_under(catalog, rule, record.fouls)
    # A server that is too old to send users' ids cannot go on with an opening either.
    position = _with_unfinished_opening(cursor) if client.user.id else cursor.position
    acting = progress(position).to_act if position.opening else position.to_move
    color = Choice({color: color_name(color) for color in Color})
    color.choose(acting)
    own = record.clock if isinstance(record.clock, TimeControl) else None
    presets = (TimeControl(each.initial, each.increment) for each in catalog.clocks)
    clock = Choice({each: describe_clock(each) for each in (None, *presets, own)})
    clock.choose(own)

    def start(opponent: Opponent) -> None:
        settings = partial(Settings, rule, size, fouls=fouls, clock=clock.value, setup=position)
        job = seek(app, client, dialog, settings, opponent, 0 if color.value == Color.BLACK else 1)
        app.tasks.start(dialog.attempt(job))

    description = joined(
        t("game.toMove", color=color_name(acting)),
        t(f"rule.{rule}"),
        position.opening and t(f"opening.{position.opening.name}"),
        fouls != "refuse" and f"{t('settings.fouls')}: {t(f'fouls.{fouls}')}",
        t("settings.casual"),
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


def _with_unfinished_opening(cursor: RecordCursor) -> Setup:
    """The position shown. Its opening is left out if that is over, or if the record does not keep to it."""
    try:
        position = replace(cursor.position, opening=cursor.opening)
        Settings(size=cursor.record.size, setup=position)
    except Refusal:
        return cursor.position
    return position if progress(position).steps else cursor.position
