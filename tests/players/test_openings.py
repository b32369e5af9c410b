import pytest

from tests.support.table import Table
from tests.support.walks import command_for, steps_of
from wuzi.players import GreedyPlayer, LevelPlayer, Player, RandomPlayer, Turn
from wuzi.players.layouts import layouts
from wuzi.rules import ChooseColor, ClaimFoul, Color, Move, Opening, Point, Rule, TimeControl
from wuzi.rules.openings import smallest_board


class FirstEmptyPoint(Player):
    """Knows nothing of zones."""

    def play(self, turn):
        return turn.board.empty_points()[0]


def turn_at(table):
    return Turn.of(table.game, table.game.to_move, table.now)


def play_on(table, players, until=lambda game: game.result):
    while not until(table.game):
        table.do(table.game.to_move, players[table.game.to_move].act(turn_at(table)))
    return table


def after(opening, walk, rule=Rule.STANDARD):
    table = Table(opening=Opening(opening), rule=rule, clock=None)
    for seat, request in steps_of(walk):
        table.do(seat, command_for(request, table.game.version))
    return turn_at(table)


@pytest.mark.slow
@pytest.mark.parametrize("opening", Opening)
@pytest.mark.parametrize(
    "rule", [rule if rule is Rule.RENJU else pytest.param(rule, marks=pytest.mark.slow) for rule in Rule]
)
def test_the_computer_finishes_games_against_itself_with_no_refused_action(rule, opening):
    fouls = ["refuse", "lose", "claim"] if rule.has_fouls(Color.BLACK) else ["refuse"] * 3
    for level, size, mode in zip((1, 3, 5), (22, smallest_board(opening), 15), fouls, strict=True):
        size -= size == 22 and opening not in ("free", "swap", "swap2")
        table = Table(rule=rule, opening=opening, size=size, fouls=mode, clock=None)
        assert play_on(table, [LevelPlayer(level, seed) for seed in (1, 2)]).result[1] != "foul"


@pytest.mark.parametrize("opening", Opening)
def test_the_top_level_gets_through_every_opening_on_a_nearly_empty_clock(opening):
    table = Table(rule=Rule.RENJU, opening=opening, clock=TimeControl(1))
    assert play_on(table, [LevelPlayer(8)] * 2, until=lambda game: not game.steps).result is None


@pytest.mark.parametrize("opening", Opening)
@pytest.mark.parametrize("kind", [FirstEmptyPoint, RandomPlayer, GreedyPlayer])
def test_a_player_that_overrides_only_play_gets_through_every_opening(opening, kind):
    for seat in 0, 1:
        players = [kind(0), LevelPlayer(2, 0)][:: 1 - 2 * seat]
        assert play_on(Table(opening=opening), players, until=lambda game: not game.steps).result is None


@pytest.mark.parametrize("player", [LevelPlayer(6, 0), GreedyPlayer(0)])
def test_it_takes_the_color_that_is_plainly_better(player):
    assert player.act(after("swap2", "A h8, A a1, A i9")) == ChooseColor(3, Color.BLACK)
    assert player.act(after("swap2", "A a1, A h8, A o15")) == ChooseColor(3, Color.WHITE)


@pytest.mark.parametrize("player", [LevelPlayer(6, 0), GreedyPlayer(0)])
def test_it_proposes_useful_fifth_moves_and_keeps_a_useless_one(player):
    start = "A h8, A h9, A h10, B white, B h7"
    proposed = player.act(after("rif", start, Rule.RENJU)).points
    assert [max(abs(x - 7), abs(y - 8)) <= 3 for x, y in proposed] == [True, True]
    assert player.act(after("rif", f"{start}, A propose i9 a1", Rule.RENJU)).point == Point.parse("a1")


def test_it_declares_more_fifth_moves_the_better_black_stands():
    player = LevelPlayer(6, 0)
    strong, weak = (
        player.act(after("soosorv8", f"A h8, A h9, A {third}, B white, B {fourth}", Rule.RENJU)).count
        for third, fourth in (("i9", "a1"), ("j6", "g8"))
    )
    assert strong >= 6 > 3 >= weak


def test_it_offers_ten_when_even_the_tenth_is_good():
    turn = after("taraguchi10", "A h8, B white, B h9, A black, A i9, B white, B e5", Rule.RENJU)
    assert len(LevelPlayer(6, 0).act(turn).points) == 10


def test_its_layouts_vary():
    def layout(seed):
        table = Table(opening=Opening.SWAP2, rule=Rule.STANDARD)
        return tuple(play_on(table, [LevelPlayer(4, seed)], until=lambda game: game.to_move == 1).game.moves)

    assert len({layout(seed) for seed in range(10)}) == 10


@pytest.mark.parametrize("player", [LevelPlayer(1, 0), RandomPlayer(0)])
def test_it_claims_a_foul_and_nothing_else(player):
    foul = turn_at(Table("f8 a1 g8 a3 h9 a5 h10 a7 h8", rule=Rule.RENJU, fouls="claim"))
    assert player.act(foul) == ClaimFoul(9)
    assert isinstance(player.act(turn_at(Table("f8 a1 g8", rule=Rule.RENJU, fouls="claim"))), Move)


def test_it_takes_no_draw_while_it_can_claim_a_foul():
    assert not LevelPlayer(3).accepts_draw(
        turn_at(Table("f8 a1 g8 a4 h9 o1 h10 o15 h8", rule=Rule.RENJU, fouls="claim"))
    )


def laid_out(rule, size, seed):
    table = Table(opening=Opening.SWAP2, rule=rule, size=size)
    play_on(table, [LevelPlayer(2, seed)], until=lambda game: game.to_move == 1)
    return tuple(ply.point for ply in table.game.plies)


@pytest.mark.parametrize("rule", Rule)
def test_on_the_usual_board_it_lays_out_one_of_hundreds_of_prepared_starts(rule):
    prepared = set(layouts(rule))
    assert len(prepared) > 300
    assert {laid_out(rule, 15, seed) for seed in range(10)} <= prepared


@pytest.mark.slow
@pytest.mark.parametrize("size", [9, 20, 22])
def test_on_other_boards_it_searches_for_a_layout(size):
    assert len({laid_out(Rule.STANDARD, size, seed) for seed in range(8)}) == 8
