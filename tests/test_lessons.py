"""Each lesson's diagram is what the rules make of it, and has its words in both languages."""

import json
import re

import pytest

from tests.support.machine import ROOT
from tests.support.table import Table, board, points, refused
from tests.support.texts import CHINESE, ENGLISH
from wuzi.rules import ChooseColor, ClaimFoul, Color, Declare, Opening, Propose, Result, Rule, foul_points
from wuzi.rules.opening_names import OPENING_NAMES, opening_name
from wuzi.rules.openings import Zone, choices

SIZE = 9
TOPICS = json.loads((ROOT / "client/web/src/learn/diagrams.json").read_bytes())
TITLES = {"openings": "opening", "named": "openingName"}
FOUL_MODES = {"refuse": "foulRefused", "lose": "foulLoses", "claim": "foulClaimed"}
TERMS = dict.fromkeys(["zone3", "zone5", "zone7"], Opening.TARAGUCHI10) | dict.fromkeys(
    ["swapping", "fifthMoves", "mirrors"], Opening.RIF
)


def at_the_diagram(opening, lesson):
    """A game in which the lesson's stones have been played, with whatever choices come between them."""
    table = Table(size=SIZE, rule=Rule.RENJU, opening=opening)

    def choose():
        while table.game.steps and not {"move", "propose"} & choices(table.game.steps).keys():
            game = table.game
            if "declare" in choices(game.steps):
                table.do(game.to_move, Declare(game.version, len(points(lesson["proposed"]))))
            else:
                table.do(game.to_move, ChooseColor(game.version, Color.BLACK))

    for move in lesson["moves"].split():
        table.play(move)
        choose()
    return table


def propose(table, text):
    table.do(table.game.to_move, Propose(table.game.version, tuple(points(text))))


def test_every_lesson_has_its_words_and_the_chinese_is_no_stub():
    for topic, lessons in TOPICS.items():
        titles = [f"learn.{topic}", *(f"{TITLES.get(topic, 'lesson')}.{name}" for name in lessons)]
        texts = [f"learn.{topic}.intro", *(f"lessonText.{name}" for name in lessons if topic != "named")]
        texts += [f"openingHint.{name}" for name in lessons if topic == "openings"]
        assert {*titles, *texts} <= ENGLISH.keys()
        # Chinese takes one to two characters for an English word.
        assert [key for key in texts if len(CHINESE[key]) < len(ENGLISH[key].split())] == []


def test_the_chinese_explains_its_word_for_a_fifth_move_wherever_a_newcomer_first_meets_it():
    keys = [key for key in CHINESE if re.match(r"learn\.openings|openingHint", key)]
    keys += [f"lessonText.{name}" for name in [*TOPICS["openings"], "fifthMoves"]]
    assert [key for key in keys if "打点" in CHINESE[key] and "候选点" not in CHINESE[key]] == []


def test_the_crosses_in_the_lessons_about_fouls_are_the_fouls():
    for name, lesson in TOPICS["fouls"].items():
        if name not in FOUL_MODES.values():
            fouls = foul_points(board(lesson["black"], lesson["white"], size=SIZE), Color.BLACK)
            assert fouls == points(lesson.get("crossed", ""))


def test_each_foul_mode_does_what_its_lesson_says():
    refusing, losing, claiming = (
        Table(TOPICS["fouls"][name]["moves"], size=SIZE, rule=Rule.RENJU, fouls=mode)
        for mode, name in FOUL_MODES.items()
    )
    crossed = TOPICS["fouls"]["foulRefused"]["crossed"]
    assert foul_points(refusing.game.board, Color.BLACK) == points(crossed)
    with refused("foul_double_three"):
        refusing.play(crossed)
    assert (losing.game.result, claiming.game.result) == (Result(1, "foul"), None)
    claiming.do(1, ClaimFoul(claiming.game.version))
    assert claiming.game.result == Result(1, "foul")


def test_every_opening_rule_and_term_has_a_lesson():
    assert TOPICS["openings"].keys() == set(Opening) - {Opening.FREE}
    assert TOPICS["terms"].keys() == TERMS.keys()


@pytest.mark.parametrize("name", [*TOPICS["openings"], *TERMS])
def test_an_opening_lesson_shades_the_next_zone_and_rings_fifth_moves_that_may_be_offered(name):
    lesson = (TOPICS["openings"] | TOPICS["terms"])[name]
    table = at_the_diagram(TERMS.get(name) or Opening(name), lesson)
    shaded = next(
        (Zone(side, 2 * lesson[side] + 1) for side in ("inside", "outside") if side in lesson), None
    )
    move = choices(table.game.steps).get("move")
    assert shaded == (move[0].zone if move else None)
    if "crossed" in lesson:
        with refused("symmetric_proposals"):
            propose(table, f"{lesson['proposed']} {lesson['crossed']}")
    elif "proposed" in lesson:
        propose(table, lesson["proposed"])


def test_the_named_openings_are_the_26_that_the_rules_know_and_stars_have_a_gap():
    assert list(TOPICS["named"]) == list(OPENING_NAMES.values())
    for code, lesson in TOPICS["named"].items():
        assert opening_name(lesson["moves"].split(), SIZE) == code
        first, second, third = points(lesson["moves"])
        assert code.startswith("D") == (first.x == second.x or first.y == second.y)
        is_star = {abs(third.x - first.x), abs(third.y - first.y)} <= {0, 2}
        assert ("星" if is_star else "月") in CHINESE[f"openingName.{code}"]
        assert re.search("(sei|jo) " if is_star else "getsu ", ENGLISH[f"openingName.{code}"])
