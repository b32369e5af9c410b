"""What wins, and who has fouls."""

from enum import StrEnum

from wuzi.rules.board import Color


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"
    RENJU_BOTH = "renju_both"

    def has_fouls(self, color: Color) -> bool:
        return self is Rule.RENJU_BOTH or (self is Rule.RENJU and color is Color.BLACK)

    def overline_wins(self, color: Color) -> bool:
        return self is not Rule.STANDARD and not self.has_fouls(color)

    @property
    def allows_pass(self) -> bool:
        return self.has_fouls(Color.BLACK)
