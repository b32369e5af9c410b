import io
import pickle
import random

import numpy as np
import pytest

from tests.support.positions import position, turn_in
from tests.support.table import Table, points
from wuzi.players import AttackerPlayer, HumanPlayer, Player, Turn, bot_file
from wuzi.players.answers import BadAnswer, as_command, as_move
from wuzi.rules import ChooseColor, Color, Declare, Move, Opening, Point, Resign, Rule


@pytest.fixture
def typing(monkeypatch):
    def play(table, *lines):
        monkeypatch.setattr("sys.stdin", typed := io.StringIO("".join(f"{line}\n" for line in lines)))
        while typed.tell() < len(typed.getvalue()):
            seat = table.game.to_move
            table.do(seat, HumanPlayer().act(Turn.of(table.game, seat, table.now)))
        return table

    return play


@pytest.mark.parametrize("size", [5, 22])
def test_a_turn_reaches_another_process_whole(size):
    table = Table("a1 e5 b2", size=size)
    turn = Turn.of(table.game, 1, table.now)
    copy = pickle.loads(pickle.dumps(turn))
    assert (copy, str(copy.moves[-1])) == (turn, "b2")
    assert list(copy.legal_points) == table.game.board.empty_points()


def test_the_attacker_takes_a_win_and_ignores_a_threat():
    assert str(AttackerPlayer(0).play(turn_in(position("a1 b1 c1 d1", "h8")))) == "e1"
    assert str(AttackerPlayer(0).play(turn_in(position("h8 h9", "a1 b1 c1 d1")))) in ("h7", "h10")


def test_a_person_sees_the_board_and_is_asked_again_after_a_typo(typing, capsys):
    table = typing(Table("a1 b2", size=5), "", "8h", "z9", "b2", "pass", " Ｃ 3 ")
    assert table.game.moves == ["a1", "b2", "c3"]
    shown = capsys.readouterr().out
    assert (
        " 2  . [O] .  .  .\n 1  X  .  .  .  .\n    a  b  c  d  e\nYou are Black (X) with 10:00 left." in shown
    )
    assert "z9 is off the board" in shown
    assert "There is already a stone on b2." in shown


def test_a_person_is_kept_from_a_foul_and_may_pass_or_claim(typing, capsys):
    assert typing(Table("f8 a1 g8 a3 h9 a5 h10 a7", rule=Rule.RENJU), "h8", "pass").game.moves[-1] == "pass"
    assert "h8 is a foul: double-three." in capsys.readouterr().out
    fouled = Table("f8 a1 g8 a3 h9 a5 h10 a7 h8", rule=Rule.RENJU, fouls="claim")
    assert typing(fouled, "y").result == (1, "foul")


def test_a_person_makes_every_decision_of_an_opening(typing):
    table = Table(rule=Rule.RENJU, opening=Opening.YAMAGUCHI)
    typing(table, "a1", "h8", "h9", "h10", "21", "2", "red", "w", "h7", "g8", "i8", "g9", "a1", "g9")
    assert table.game.moves == ["h8", "h9", "h10", "h7", "g9"]
    assert (
        typing(Table("h8 h9 h10", opening=Opening.SWAP2), "place", "a1", "a2", "black").game.black_seat == 0
    )


@pytest.mark.parametrize("typed", ["", "resign\n"])
def test_a_person_resigns_by_saying_so_or_by_leaving(monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert HumanPlayer().act(turn_in(position())) == Resign()


@pytest.mark.parametrize("answer", [Point(7, 8), "h9", "H9\n", (7, 8), [7, 8], np.array([7, 8])])
def test_a_point_may_be_written_in_several_ways(answer):
    point = as_move(answer)
    assert (point, type(point), type(point.x)) == (*points("h9"), Point, int)


@pytest.mark.parametrize(
    "answer", [7, "middle", (7.0, 8), (1, 2, 3), {7, 8}, (-500, 2), [Point(1, 1)], False]
)
def test_anything_else_is_nonsense(answer):
    with pytest.raises(BadAnswer):
        as_move(answer)


def test_a_command_is_rebuilt_for_the_version_that_was_asked_about():
    assert as_command(Move(0, "h8"), 3) == Move(3, Point(7, 7))
    assert as_command(ChooseColor(3, "white"), 3).color is Color.WHITE
    for answer in Declare(3, "two"), ChooseColor(3, "red"), "h8":
        with pytest.raises(BadAnswer):
            as_command(answer, 3)


@pytest.mark.parametrize("calls_super", [True, False])
def test_a_seed_reaches_a_bot_whose_init_takes_none(calls_super):
    class Bot(Player):
        def __init__(self):
            if calls_super:
                super().__init__()

        def play(self, turn):
            return self.random.random(), random.random(), np.random.random()

    first, again, other = (bot_file.make(Bot, seed).play(None) for seed in (1, 1, 2))
    assert first == again
    assert set(first).isdisjoint(other)
