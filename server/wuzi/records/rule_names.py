"""Rules as files name them."""

import re
from typing import NamedTuple

from wuzi.records.other_games import other_game
from wuzi.records.text import one_line
from wuzi.rules import Opening, Rule

CARO = "Caro"
RULE_NAMES = {
    Rule.FREESTYLE: "Freestyle",
    Rule.STANDARD: "Standard",
    Rule.RENJU: "Renju",
    Rule.RENJU_BOTH: "Renju-both",
}

# The first that matches is taken. Lone digits are the Gomocup protocol's codes.
_RULES = {
    Rule.RENJU_BOTH: r"renju.?both",
    Rule.FREESTYLE: r"^0$|free.?style|无禁|無禁",
    Rule.RENJU: r"^[45]$|renju|\brif\b|yamaguchi|soos[oy]rv|taraguchi|tarannikov|sakata|连珠|連珠|有禁|禁手",
    Rule.STANDARD: r"^1$|standard|exact",
}
_OPENINGS = {
    Opening.SWAP2: r"swap.?2",
    Opening.SWAP: r"\bswap\b",
    Opening.LONG_PRO: r"long.?pro",
    Opening.PRO: r"\bpro\b",
    Opening.RIF: r"\brif\b",
    Opening.YAMAGUCHI: r"yamaguchi",
    Opening.SOOSORV8: r"soos[oy]rv.?8",
    Opening.TARAGUCHI10: r"taraguchi.?10",
}
_OTHER_GAMES = {"Pente": r"\bpente\b|ninuki", "Connect6": r"connect.?(6|six)|六子棋"}


class NamedRule(NamedTuple):
    rule: Rule | None = None
    opening: Opening = Opening.FREE
    foreign: str = ""


def rule_named(text: str) -> NamedRule:
    """A name that means nothing to Wuzi comes back as `foreign`. Pente and Connect6 are refused."""
    name = one_line(text[:100])
    words = name.lower()
    for game, pattern in _OTHER_GAMES.items():
        if re.search(pattern, words):
            raise other_game(game)
    if re.search(r"^[89]$|\bcaro(?![a-z])", words):
        return NamedRule(foreign=CARO)
    rule = next((rule for rule, pattern in _RULES.items() if re.search(pattern, words)), None)
    opening = next((opening for opening, pattern in _OPENINGS.items() if re.search(pattern, words)), None)
    is_known = rule or opening or re.search(r"gomoku|gobang|five|五子|五目", words)
    return NamedRule(rule, opening or Opening.FREE, "" if is_known else name)
