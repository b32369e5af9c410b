from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from tests.records.samples import BLACK_WINS, game
from tests.support.table import Table, points
from tests.support.walks import WALKS, WHITE_WINS, command_for, seat_of, steps_of
from wuzi.records import Choice, Record, record_of, write
from wuzi.rules import (
    Abort,
    Answer,
    ChangeSides,
    Color,
    Offer,
    Opening,
    Redo,
    Resign,
    Rule,
    Setup,
    TimeControl,
)

NAMES = "ada", "bo"
AS_JSON = TypeAdapter(Record)


def saved(table, names=NAMES, **options):
    record = record_of(table.log, names, **options)
    assert game(write(record, "sgf")) == record
    assert AS_JSON.validate_json(AS_JSON.dump_json(record)) == record
    assert record.moves == table.game.moves
    return record


def test_settings_times_and_the_result():
    table = Table(rule=Rule.RENJU, fouls="claim", clock=TimeControl(60, 2), rated=True)
    table.play("h8 i9 j7 pass", thinking=1500)
    table.do(0, Resign())
    record = saved(table, event="Club night")
    assert (record.rule, record.fouls, record.clock, record.rated) == (
        Rule.RENJU,
        "claim",
        TimeControl(60, 2),
        True,
    )
    assert (record.winner, record.reason, record.date) == ("white", "resignation", "1970-01-01")
    assert (record.nodes[3].spent, record.nodes[3].clocks) == (1500, (60_500, 60_000))


def test_a_timeout_keeps_the_last_clocks():
    table = Table("h8 i9", solo=True, clock=TimeControl(5))
    table.wait(9000)
    record = saved(table)
    assert (record.winner, record.reason, record.final_clocks) == ("white", "timeout", (0, 5000))


def test_a_game_that_was_called_off_is_no_draw():
    table = Table()
    table.do(0, Abort())
    record = saved(table)
    assert (record.winner, record.reason) == (None, "aborted")


@pytest.mark.parametrize(("opening", "walk", "black"), [walk[:3] for walk in WALKS[::2]])
def test_every_step_of_an_opening(opening, walk, black):
    table = Table(opening=Opening(opening))
    for seat, request in steps_of(walk):
        table.now += 700
        table.do(seat, command_for(request, table.game.version))
        record = saved(table)
    assert record.black == NAMES[seat_of(black)]
    if table.game.stone_color is Color.WHITE:
        table.play(WHITE_WINS)
        assert saved(table).winner == "white"


def test_choices_follow_the_stone_before_them():
    table = Table(opening=Opening.YAMAGUCHI)
    for seat, request in steps_of(
        "A h8, A i9, A j7, A declare 2, B black, A a1, B propose b1 c1, A select c1"
    ):
        table.do(seat, command_for(request, table.game.version))
    assert [node.choices for node in saved(table).nodes[3:]] == [
        (Choice(0, count=2), Choice(1, color=Color.BLACK)),
        (Choice(1, points=tuple(points("b1 c1"))),),
        (),
    ]


def test_undo_redo_and_changing_sides():
    table = Table("h8 a1 i8", solo=True)
    table.do(0, Offer("undo"))
    table.do(1, Answer("undo", accept=True))
    assert saved(table).moves == ["h8", "a1"]
    table.do(0, Redo(table.game.version))
    table.do(0, ChangeSides(table.game.version))
    table.play(BLACK_WINS.removeprefix("h8 a1 i8"), thinking=10)
    record = saved(table)
    assert (record.black, record.black_seat, record.winner, record.reason) == ("bo", 1, "black", "five")


def test_a_set_up_position():
    setup = Setup(tuple(points("h8 h9")), tuple(points("a1")), Color.WHITE, (*points("b1"), "pass"))
    table = Table(setup=setup)
    assert saved(table).setup() == setup
    table.play("c1")
    assert saved(table).setup() == replace(setup, moves=(*setup.moves, *points("c1")))


@pytest.mark.parametrize(
    "name", ["", " a  b ", "a]b\\", "\\\n", "a\r\nb\t\0", "乚%41", "(;B[aa])", "\x1b[2J\u202e", "\ud800"]
)
def test_any_name_survives(name):
    record = saved(Table("h8"), (name, name * 2), event=name)
    assert write(record, "sgf").replace("\n", "").isprintable()


def test_a_name_that_another_program_edited_wins():
    text = write(record_of(Table().log, (" ada ", "bo")), "sgf")
    assert game(text.replace("PB[ada]", "PB[eve]")).black == "eve"
