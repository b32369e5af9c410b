import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.support.positions import ONLY_BLOCK_IS_A_FOUL, crowded, position, turn_in
from tests.support.table import Table, points
from wuzi.players import LEVELS, GreedyPlayer, LevelPlayer, Turn, player_named
from wuzi.rules import Color, Rule, TimeControl

COUNTING_NODES = ["random", "greedy", *(f"level:{level}" for level in range(1, 8))]


def play_out(first, second, moves="", **settings):
    table = Table(moves, clock=None, **settings)
    while table.game.result is None:
        seat = table.game.to_move
        table.play(str((first, second)[seat].play(Turn.of(table.game, seat, table.now)) or "pass"))
    return table


def test_a_turn_shows_the_players_own_color_clock_and_legal_points():
    table = Table("f8 a1 g8 a3 h9 a5 h10 a7", rule=Rule.RENJU, clock=TimeControl(60, 2))
    turn = Turn.of(table.game, 0, table.now + 1500)
    assert (turn.color, turn.time_left, turn.increment, len(turn.moves)) == (Color.BLACK, 64.5, 2, 8)
    assert set(turn.board.empty_points()) - set(turn.legal_points) == set(points("h8"))


@pytest.mark.parametrize("name", [*COUNTING_NODES, "level:8"])
def test_every_player_plays_legally_and_passes_only_when_it_must(name):
    player = player_named(name, seed=0)
    positions = [
        crowded(seed, Rule.RENJU_BOTH, 7 + seed, [0.15, 0.5, 0.95, 1][seed % 4]) for seed in range(16)
    ]
    for now in *positions, position(*ONLY_BLOCK_IS_A_FOUL, rule=Rule.RENJU):
        turn = turn_in(now, time_left=0.5)
        assert player.play(turn) in (turn.legal_points or [None])


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [5, 9, 22])
def test_whole_games_finish_with_no_refused_move(rule, size):
    assert play_out(LevelPlayer(5, 1), LevelPlayer(2, 2), rule=rule, size=size).result is not None


@pytest.mark.parametrize("name", COUNTING_NODES[:-1])
def test_a_seed_repeats_a_game_and_another_seed_does_not(name):
    def moves(seed):
        return tuple(play_out(player_named(name, seed), GreedyPlayer(0), size=11).game.moves)

    assert moves(1) == moves(1)
    assert len({moves(seed)[:9] for seed in range(5)}) >= 3


@pytest.mark.slow
def test_levels_that_play_at_once_in_threads_play_as_they_do_alone():
    def moves(rule):
        return play_out(LevelPlayer(7, 1), LevelPlayer(6, 2), rule=rule, size=9).game.moves

    with ThreadPoolExecutor(len(Rule)) as threads:
        assert list(threads.map(moves, Rule)) == list(map(moves, Rule))


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_varies_its_answer_to_the_same_opening(level):
    turn = turn_in(position("h8", color=Color.WHITE), moves=tuple(points("h8")), time_left=0.3)
    player = LevelPlayer(level, seed=level)
    assert len({player.play(turn) for _ in range(12)}) >= 3


def test_level_1_sometimes_misses_a_four_and_level_5_never_does():
    turn = turn_in(position("h8 i9 c5 m3", "d5 e5 f5 g5"), moves=tuple(points("g5")))

    def blocks(level):
        player = LevelPlayer(level, seed=0)
        return sum(str(player.play(turn)) == "h5" for _ in range(40))

    assert 10 < blocks(1) < 35
    assert blocks(5) == 40


def test_a_higher_level_beats_a_much_lower_one_with_either_color():
    assert play_out(LevelPlayer(6, 1), LevelPlayer(2, 1)).result == (0, "five")
    assert play_out(LevelPlayer(2, 1), LevelPlayer(6, 1)).result == (1, "five")


def test_greedy_wins_if_it_can_and_otherwise_blocks():
    assert str(GreedyPlayer().play(turn_in(position("a1 b1 c1 d1", "g5 h5 i5 j5")))) == "e1"
    assert str(GreedyPlayer().play(turn_in(position("g8 h8 i8", "a5 b5 c5 d5")))) == "e5"


def test_the_computer_takes_a_draw_when_losing_and_not_when_winning_or_early():
    black_wins = turn_in(position("g8 h8 i8 a1", "a15 o15 o1 c12"), moves=tuple(points("a1") * 8))
    player = LevelPlayer(4)
    assert not player.accepts_draw(black_wins)
    assert player.accepts_draw(replace(black_wins, color=Color.WHITE))
    assert not player.accepts_draw(turn_in(position("h8", color=Color.WHITE), moves=tuple(points("h8"))))


def test_an_unknown_name_is_explained():
    with pytest.raises(ValueError, match="level:1 to level:8"):
        player_named("level:9")


@pytest.mark.slow
def test_the_server_does_not_load_numba():
    program = "import sys, wuzi.cli, wuzi.api.app, wuzi.players; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
