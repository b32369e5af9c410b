"""The rules, clock and colors of a new game."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QSpinBox, QWidget

from wuzi.records.record import Fouls
from wuzi.rules import Color, Opening, Rule, Seat
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE
from wuzi_client import Client
from wuzi_client.desktop.desk import Desk
from wuzi_client.desktop.lobby.seeking import wish
from wuzi_client.desktop.lobby.wishes import CLOCKS, Preset, has_swaps
from wuzi_client.desktop.ui.choices import Choice, Select, field
from wuzi_client.desktop.ui.widgets import Text, box, column, row
from wuzi_client.desktop.ui.words import t


def _named(prefix: str, values: tuple[object, ...]) -> dict[object, str]:
    return {value: t(f"{prefix}.{value}") for value in values}


class SettingsForm(QWidget):
    def __init__(self, desk: Desk, client: Client) -> None:
        super().__init__()
        self._desk, self._client = desk, client
        wishes = desk.preferences.wishes

        def select(name: str, options: dict[object, str]) -> Select[object]:
            return Select(t(f"settings.{name}"), options, partial(wish, desk, name))

        self._preset = Choice(_named("preset", get_args(Preset)), partial(wish, desk, "preset"))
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
        self._clock = Choice(clocks, partial(wish, desk, "clock"))
        minutes = QDoubleSpinBox(decimals=1, minimum=0.5, maximum=180, singleStep=0.5, value=wishes.minutes)
        increment = QSpinBox(maximum=180, value=wishes.increment)
        for name, spin in ("minutes", minutes), ("increment", increment):
            spin.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            spin.valueChanged.connect(partial(wish, desk, name))
        self._custom_clock = box(
            row(field(t("settings.minutes"), minutes), field(t("settings.increment"), increment))
        )

        modes = {False: t("settings.casual"), True: t("settings.rated")}
        self._rated = Choice(modes, partial(wish, desk, "rated"))
        self._mode = field(t("settings.mode"), self._rated)
        seats: dict[Seat | None, str] = {None: t("settings.random"), 0: "", 1: ""}
        self._seat = Choice(seats, partial(wish, desk, "seat"))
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
        has_company, is_guest = self._desk.connection.has_company, self._client.user.guest
        wishes = self._desk.preferences.wishes.granted(may_be_rated=has_company and not is_guest)
        self._preset.choose(wishes.preset)
        self._custom_rules.setVisible(wishes.preset == "custom")
        for name, select in self._selects.items():
            select.choose(getattr(wishes, name))
        self._selects["fouls"].setEnabled(wishes.rule.has_fouls(Color.BLACK))
        self._selects["size"].setEnabled(not wishes.rated)
        hint = t(f"ruleHint.{wishes.rule}")
        if wishes.opening != Opening.FREE:
            hint += f" {t(f'opening.{wishes.opening}')}: {t(f'openingHint.{wishes.opening}')}"
        self._rules_hint.setText(hint)
        self._clock.choose(wishes.clock, barred=["none"] if wishes.rated else [])
        self._custom_clock.setVisible(wishes.clock == "custom")

        label, first, second = (
            ("settings.opener", "settings.me", "settings.them")
            if has_swaps(wishes.opening)
            else ("settings.seat", "color.black", "color.white")
        )
        self._seat_label.setText(t(label))
        self._seat.rename({0: t(first), 1: t(second)})
        self._seat.choose(wishes.seat, barred=[0, 1] if wishes.rated else [])
        self._mode.setVisible(has_company)
        self._rated.choose(wishes.rated, barred=[True] if is_guest else [])
        note = "ratedFixes" if wishes.rated else "ratedNeedsAccount" if is_guest and has_company else None
        self._rated_hint.tell(t(f"settings.{note}") if note else "")
