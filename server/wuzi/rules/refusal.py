"""The ways in which the rules say no."""

from typing import Literal

RefusalCode = Literal[
    "invalid_settings",
    "invalid_point",
    "position_is_over",
    "position_too_complex",
    "game_over",
    "stale_version",
    "not_your_turn",
    "off_board",
    "occupied",
    "foul_overline",
    "foul_double_four",
    "foul_double_three",
    "pass_not_allowed",
    "wrong_action",
    "outside_zone",
    "wrong_count",
    "symmetric_proposals",
    "not_proposed",
    "too_late_to_abort",
    "nothing_to_undo",
    "opening_is_final",
    "too_many_undos",
    "nothing_to_redo",
    "sides_are_fixed",
    "already_offered",
    "offer_too_soon",
    "no_offer",
]


class Refusal(ValueError):
    """Something that the rules do not allow. Nothing has changed."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code: RefusalCode = code

    def __reduce__(self) -> tuple[type["Refusal"], tuple[RefusalCode, str]]:
        """A worker may raise one, and by default it would be rebuilt from its message alone."""
        return Refusal, (self.code, str(self))
