import pytest
from PySide6.QtCore import QTranslator

from wuzi import rules
from wuzi.rules import Color, Point
from wuzi_client.desktop.game.hints import describe_hint, hinted_points
from wuzi_client.desktop.ui.descriptions import shown_name
from wuzi_client.desktop.ui.i18n import set_language

G7, I9 = Point.parse("g7"), Point.parse("i9")


@pytest.fixture
def english(qapp):
    set_language("en", QTranslator())


@pytest.mark.parametrize(
    ("hint", "asked", "text", "points"),
    [
        (rules.Move(0, G7), "move", "Try g7.", (G7,)),
        (rules.Move(0, G7), "choose_color", "Try adding two stones, starting with g7.", (G7,)),
        (rules.ChooseColor(0, Color.WHITE), "choose_color", "Try playing White.", ()),
        (rules.Declare(0, 3), "declare", "Try asking for this many fifth moves: 3.", ()),
        (rules.Propose(0, (G7, I9)), "propose", "Try offering g7, i9.", (G7, I9)),
        (rules.Select(0, I9), "select", "Try keeping i9.", (I9,)),
    ],
)
def test_every_kind_of_hint_is_said_and_shown(english, hint, asked, text, points):
    assert (describe_hint(hint, asked), hinted_points(hint)) == (text, points)


def test_the_servers_own_names_are_translated_and_no_others(english):
    assert [*map(shown_name, ("Computer-5", "Computer-5a"))] == ["Computer, level 5", "Computer-5a"]
