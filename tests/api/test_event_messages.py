"""A game's events go out without being validated, so this checks what validation would."""

import pytest

from tests.support.table import Table
from wuzi.protocol.messages import GameEvent
from wuzi.rules import Answer, DaysPerMove, Offer, Opening, Presence, Resume, Rule, start
from wuzi.services.play.replay import states_after
from wuzi.services.play.views import event_messages


def eventful_game():
    table = Table("h8 a1 i8 a2", rule=Rule.RENJU)
    table.do(0, Offer("undo"))
    table.do(1, Answer("undo", True))
    table.do(1, Presence(False))
    table.do(None, Resume(table.now, (0, 1)))
    table.play("i8 a2 j8 a3 k8 a4 l8")
    return table


@pytest.mark.parametrize(
    "table",
    [eventful_game(), Table("h8 h9 h10", opening=Opening.SWAP2), Table("h8 a1", clock=DaysPerMove(3))],
    ids=["eventful", "opening", "slow"],
)
def test_a_message_has_every_field_in_the_type_that_validation_would_give_it(table):
    started, *events = table.log
    messages = list(event_messages("g", events, states_after(start(started), events), (8, -8)))
    assert len(messages) == len(events)
    for message in messages:
        assert vars(message) == vars(GameEvent.model_validate_json(message.frame()))
