"""The rules, clock and colors of a new game."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QSpinBox, QWidget

from wuzi.records.record import Fouls
from wuzi.rules import Color, Opening, Rule, Seat
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE
from wuzi_client import Client
from wuzi_client.desktop.app import App
from wuzi_client.desktop.lobby.options import CLOCKS, Preset, has_swaps
from wuzi_client.desktop.lobby.seeking import set_option
from wuzi_client.desktop.ui.choices import Choice, Select, field
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, box, column, row


def _named(prefix: str, values: tuple[object, ...]) -> dict[object, str]:
    return {value: t(f"{prefix}.{value}") for value in values}


class SettingsForm(QWidget):
    def __init__(self, app: App, client: Client) -> None:
        super().__init__()
        self._app, self._client = app, client
        options = app.preferences.game_options

        def select(name: str, options: dict[object, str]) -> Select[object]:
            return Select(t(f"settings.{name}"), options, partial(set_option, app, name))

        self._preset = Choice(_named("preset", get_args(Preset)), partial(set_option, app, "preset"))
        self._selects = {
            "rule": select("rule", _named("rule", tuple(Rule))),
            "opening": select("opening", _named("opening", tuple(Opening))),
            "fouls": select("fouls", _named("fouls", get_args(Fouls))),
            "size": select("size", {size: f"{size}×{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)}),
        }
        rule, opening, fouls, size = (field(each.accessibleName(), each) for each in self._selects.values())
        self._custom_rules = box(column(row(rule, opening), row(fouls, size)))
        self._rules_hint, self._rated_hint = Text(role="detail"), Text(role="detail")

        clocks = {clock: str(clock) for clock in CLOCKS}
        clocks |= {"custom": t("settings.custom"), "none": t("settings.noClock")}
        self._clock = Choice(clocks, partial(set_option, app, "clock"))
        minutes = QDoubleSpinBox(decimals=1, minimum=0.5, maximum=180, singleStep=0.5, value=options.minutes)
        increment = QSpinBox(maximum=180, value=options.increment)
        for name, spin in ("minutes", minutes), ("increment", increment):
            spin.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            spin.valueChanged.connect(partial(set_option, app, name))
        self._custom_clock = box(
            row(field(t("settings.minutes"), minutes), field(t("settings.increment"), increment))
        )

        modes = {False: t("settings.casual"), True: t("settings.rated")}
        self._rated = Choice(modes, partial(set_option, app, "rated"))
        self._mode = field(t("settings.mode"), self._rated)
        seats: dict[Seat | None, str] = {None: t("settings.random"), 0: "", 1: ""}
        self._seat = Choice(seats, partial(set_option, app, "seat"))
        self._seat_label = Text(role="detail", wrap=False)
        self.setLayout(
            column(
                field(t("settings.game"), self._preset),
                self._custom_rules,
                self._rules_hint,
                field(t("settings.clock"), self._clock),
                self._custom_clock,
                row(field(self._seat_label, self._seat), self._mode, gap=16),
                self._rated_hint,
            )
        )

    def refresh(self) -> None:
        is_multiuser, is_guest = self._app.connection.is_multiuser, self._client.user.guest
        options = self._app.preferences.game_options.resolved(may_be_rated=is_multiuser and not is_guest)
        self._preset.choose(options.preset)
        self._custom_rules.setVisible(options.preset == "custom")
        for name, select in self._selects.items():
            select.choose(getattr(options, name))
        self._selects["fouls"].setEnabled(options.rule.has_fouls(Color.BLACK))
        self._selects["size"].setEnabled(not options.rated)
        hint = t(f"ruleHint.{options.rule}")
        if options.opening != Opening.FREE:
            hint += f" {t(f'opening.{options.opening}')}: {t(f'openingHint.{options.opening}')}"
        self._rules_hint.setText(hint)
        self._clock.choose(options.clock, disabled=["none"] if options.rated else [])
        self._custom_clock.setVisible(options.clock == "custom")

        label, first, second = (
            ("settings.opener", "settings.me", "settings.them")
            if has_swaps(options.opening)
            else ("settings.seat", "color.black", "color.white")
        )
        self._seat_label.setText(t(label))
        self._seat.rename({0: t(first), 1: t(second)})
        self._seat.choose(options.seat, disabled=[0, 1] if options.rated else [])
        self._mode.setVisible(is_multiuser)
        self._rated.choose(options.rated, disabled=[True] if is_guest else [])
        note = "ratedFixes" if options.rated else "ratedNeedsAccount" if is_guest and is_multiuser else None
        self._rated_hint.show_text(t(f"settings.{note}") if note else "")
