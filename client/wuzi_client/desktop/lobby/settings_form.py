"""The rules, clock and colors of a new game."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QSpinBox, QWidget

from wuzi.rules import DaysPerMove, Opening, Seat
from wuzi_client.desktop.account import how_to_play_rated
from wuzi_client.desktop.app import App
from wuzi_client.desktop.catalog import foul_modes_of, has_swaps
from wuzi_client.desktop.lobby.seeking import set_option
from wuzi_client.desktop.ui.choices import Choice, Select, field
from wuzi_client.desktop.ui.descriptions import describe_clock
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import Text, box, column, row

_MINUTES_STEP = 0.5


def _named(prefix: str, values: Iterable[str]) -> dict[object, str]:
    return {value: t(f"{prefix}.{value}") for value in values}


class SettingsForm(QWidget):
    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, catalog = app, app.connection.catalog
        options = app.preferences.game_options.resolved(catalog)

        def select(name: str, options: dict[object, str]) -> Select[object]:
            return Select(t(f"settings.{name}"), options, partial(set_option, app, name))

        presets = [*(preset.id for preset in catalog.presets), "custom"]
        self._preset = Choice(_named("preset", presets), partial(set_option, app, "preset"))
        self._selects = {
            "rule": select("rule", _named("rule", (rule.id for rule in catalog.rules))),
            "opening": select("opening", _named("opening", (opening.id for opening in catalog.openings))),
            "fouls": select("fouls", _named("fouls", catalog.foul_modes)),
            "size": select("size", {size: f"{size}×{size}" for size in catalog.sizes}),
        }
        rule, opening, fouls, size = (field(each.accessibleName(), each) for each in self._selects.values())
        self._custom_rules = box(column(row(rule, opening), row(fouls, size)))
        self._rules_hint, self._rated_hint = Text(role="detail"), Text(role="detail")

        clocks = {clock.id: clock.id for clock in catalog.clocks}
        clocks |= {"custom": t("settings.custom"), "none": t("settings.noClock")}
        days = range(0)
        if catalog.slow:
            clocks["days"] = t("desktop.slow")
            days = range(catalog.slow.days.min, catalog.slow.days.max + 1)
        self._clock = Choice(clocks, partial(set_option, app, "clock"))
        self._days = Select(
            t("settings.dayCount"),
            {count: describe_clock(DaysPerMove(count)) for count in days},
            partial(set_option, app, "days"),
        )
        self._slow = box(column(self._days, Text(t("settings.slowExplained"), "detail")))
        limits = catalog.limits
        minutes = QDoubleSpinBox(decimals=1, singleStep=_MINUTES_STEP)
        minutes.setRange(max(_MINUTES_STEP, limits.initial.min / 60), limits.initial.max / 60)
        minutes.setValue(options.minutes)
        increment = QSpinBox(
            minimum=limits.increment.min, maximum=limits.increment.max, value=options.increment
        )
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
                self._slow,
                row(field(self._seat_label, self._seat), self._mode, gap=16),
                self._rated_hint,
            )
        )

    def refresh(self) -> None:
        connection = self._app.connection
        catalog, may_be_rated = connection.catalog, connection.may_play_rated
        options = self._app.preferences.game_options.resolved(catalog, may_be_rated=may_be_rated)
        self._preset.choose(options.preset)
        self._custom_rules.setVisible(options.preset == "custom")
        for name, select in self._selects.items():
            select.choose(getattr(options, name))
        self._selects["fouls"].setEnabled(len(foul_modes_of(catalog, options.rule)) > 1)
        self._selects["size"].setEnabled(not options.rated or len(catalog.rated.sizes) > 1)
        hint = t(f"ruleHint.{options.rule}")
        if options.opening != Opening.FREE:
            hint += f" {t(f'opening.{options.opening}')}: {t(f'openingHint.{options.opening}')}"
        self._rules_hint.setText(hint)
        needs_clock = options.rated and catalog.rated.needs_clock
        self._clock.choose(options.clock, disabled=["none"] if needs_clock else [])
        self._custom_clock.setVisible(options.clock == "custom")
        self._slow.setVisible(options.clock == "days")
        self._days.choose(options.days)

        label, first, second = (
            ("settings.opener", "settings.me", "settings.them")
            if has_swaps(catalog, options.opening)
            else ("settings.seat", "color.black", "color.white")
        )
        self._seat_label.setText(t(label))
        self._seat.rename({0: t(first), 1: t(second)})
        is_seat_random = options.rated and not catalog.rated.allows_seat_choice
        self._seat.choose(options.seat, disabled=[0, 1] if is_seat_random else [])
        self._mode.setVisible(connection.is_multiuser)
        self._rated.choose(options.rated, disabled=[] if may_be_rated else [True])
        needs_account = connection.is_multiuser and not may_be_rated
        hint = how_to_play_rated(self._app) if needs_account else ""
        self._rated_hint.show_text(t("settings.ratedFixes") if options.rated else hint)
