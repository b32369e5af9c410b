"""The limit on a position that somebody submits. A game that is already stored is never held to it."""

from wuzi.protocol.errors import Rejection
from wuzi.rules import Refusal, Rule, Setup, foul_points


def check_fouls_can_be_judged(rule: Rule, size: int, setup: Setup | None) -> None:
    if setup and rule.has_fouls(setup.to_move):
        try:
            foul_points(setup.board(size), setup.to_move)
        except Refusal as refusal:
            raise Rejection(refusal.code, str(refusal)) from None
