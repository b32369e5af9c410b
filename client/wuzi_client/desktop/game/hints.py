"""What a hint shows and says."""

from wuzi import rules
from wuzi.rules import Point
from wuzi_client.desktop.ui.descriptions import color_name
from wuzi_client.desktop.ui.i18n import t


def hinted_points(hint: rules.Command | None) -> tuple[Point, ...]:
    match hint:
        case rules.Move(point=Point() as point) | rules.Select(point=point):
            return (point,)
        case rules.Propose():
            return hint.points
    return ()


def describe_hint(hint: rules.Command, asked: str) -> str:
    """Asked for a color in Swap2, the engine may advise adding two stones instead."""
    points = ", ".join(map(str, hinted_points(hint)))
    match hint:
        case rules.ChooseColor():
            return t("hint.color", color=color_name(hint.color))
        case rules.Declare():
            return t("hint.declare", count=hint.count)
        case rules.Propose():
            return t("hint.propose", moves=points)
        case rules.Select():
            return t("hint.select", point=points)
    return t("computer.hintIs" if asked == "move" else "hint.addTwo", point=points or t("game.pass"))
