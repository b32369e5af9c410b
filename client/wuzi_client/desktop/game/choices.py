"""What the players chose in an opening, which the list of moves does not show."""

from collections.abc import Iterator, Sequence

from wuzi import rules
from wuzi.rules import Color, Seat, other
from wuzi_client.desktop.ui.i18n import t


def describe_choices(events: Sequence[rules.Event], names: Sequence[str]) -> Iterator[str]:
    """`names` are by seat."""
    black: Seat = 0
    for event in events:
        match event:
            case rules.ColorChosen(seat=seat, color=color):
                before, black = black, seat if color is Color.BLACK else other(seat)
                yield t(f"choice.{'kept' if black == before else 'swapped'}.{color}", name=names[seat])
            case rules.Declared():
                yield t("choice.declared", name=names[event.seat], count=event.count)
            case rules.Proposed():
                yield t("choice.proposed", moves=", ".join(map(str, event.points)))
