"""What the rules say of a position outside any game."""

from wuzi import rules
from wuzi.protocol.errors import Rejection
from wuzi.protocol.study import Position, PositionView
from wuzi.rules import Settings
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.play.views import named_opening, stones_of


def position_view(position: Position) -> PositionView:
    rule, size, setup = position.rule, position.size, position.setup
    verdict = rules.verdict(setup.board(size), rule)
    if not verdict:
        check_fouls_can_be_judged(rule, size, setup)
    settings = Settings(rule=rule, size=size, clock=None, setup=None if verdict else setup)
    game = rules.start(rules.Started(at=0, settings=settings, solo=True))
    return PositionView(
        stones=stones_of(setup),
        next=None if verdict else rules.next_turn(game),
        verdict=verdict,
        opening_name=named_opening(game.moves, settings),
        foul=_last_foul(position),
        in_opening=bool(game.steps),
    )


def _last_foul(position: Position) -> rules.Foul | None:
    setup, color = position.setup, position.setup.to_move.opponent
    if not setup.moves or (point := setup.moves[-1]) == "pass" or not position.rule.has_fouls(color):
        return None
    try:
        return rules.foul_at(setup.board(position.size).remove(point), point, color)
    except rules.Refusal as refusal:
        raise Rejection(refusal.code, str(refusal)) from None
