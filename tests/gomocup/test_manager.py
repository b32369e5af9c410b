"""Other people's engines as players. Each transcript imitates something that a real engine does."""

from contextlib import closing, contextmanager

import pytest

from tests.support.brain import ScriptedBrain, assert_all_end
from tests.support.positions import ONLY_BLOCK_IS_A_FOUL, position, turn_in
from tests.support.table import Table
from wuzi.gomocup import brain_process, manager
from wuzi.gomocup.brain_player import BrainPlayer
from wuzi.gomocup.brain_process import BrainError
from wuzi.players import Turn
from wuzi.rules import ChooseColor, Color, Opening, Rule, TimeControl

STARTS = "> START 15 | < OK | > INFO ..."
OPENS = f"{STARTS} | > BEGIN | < 7,7"
DOUBLE_THREE = "f8 a1 g8 a3 h9 a5 h10 a7"


@pytest.fixture
def engine(tmp_path):
    @contextmanager
    def following(transcript):
        brain = ScriptedBrain(tmp_path, transcript)
        with closing(BrainPlayer(str(brain.path))) as player:
            yield player
        assert brain.dialogue == brain.expected
        assert_all_end(brain.pids)

    return following


def after(moves="", clock=None, **settings):
    table = Table(moves, clock=clock, **settings)
    return Turn.of(table.game, table.game.to_move, table.now)


def move(player, moves="", **settings):
    return str(player.play(after(moves, **settings)))


def board(*stones):
    return " | ".join(f"> {line}" for line in ("BOARD", *stones, "DONE"))


def fails(cause):
    return pytest.raises(BrainError, check=lambda error: str(error) == cause)


def test_a_game_uses_only_required_commands_and_plain_keys_with_the_rule_between_start_and_the_position(
    engine,
):
    with engine("""
        > START 15
        < OK
        > INFO rule 1
        > INFO timeout_match 100000000
        > INFO timeout_turn 5000
        > INFO time_left 100000000
        > BEGIN
        < 7,7
        > INFO time_left 100000000
        > TURN 8,8
        < 9,0
        > END
    """) as player:
        assert [move(player, moves, rule=Rule.STANDARD) for moves in ("", "h8 i9")] == ["h8", "j1"]


def test_the_clock_is_told_before_each_move_and_the_time_for_a_move_is_never_0(engine):
    with engine("""
        > START 15 | < OK | > INFO rule 0
        > INFO timeout_match 600000 | > INFO timeout_turn 30000 | > INFO time_left 600000
        > BEGIN | < 7,7
        > INFO timeout_turn 250 | > INFO time_left 90000 | > TURN 8,8 | < 0,0
        > INFO timeout_turn 1 | > INFO time_left 1 | > TURN 9,9 | < 0,1
        > END
    """) as player:
        move(player, clock=TimeControl(600))
        player.play(turn_in(position("h8", "i9"), time_left=90, move_time=0.25))
        player.play(turn_in(position("h8 a1", "i9 j10"), time_left=0))


@pytest.mark.parametrize(
    "noise",
    [
        "< MESSAGE Engine 1.0, at 3,4",
        "< DEBUG 1,1 | < message 2,2",
        "< INFO NUMPV 1 | < INFO PV DONE",
        r"< MESSAGE depth \n-12 score 3,4",  # a depth printed as a raw byte
        r"< \xff\xfe\x00\x1b[2J",
        "< FORBID 0907.",
        f"< {'x' * 10_000}",
    ],
    ids=range(7),
)
def test_banners_and_other_lines_are_skipped(engine, noise):
    with engine(f"{noise} | {STARTS} | > BEGIN | {noise} | < 7,7 | > END") as player:
        assert move(player) == "h8"


def test_answers_may_be_in_any_case_and_spacing_and_end_in_any_way(engine):
    with engine(r"> START 15 | < ok\r\n | > INFO ... | > BEGIN | <  7 , 7\r | > END") as player:
        assert move(player) == "h8"


@pytest.mark.parametrize("message", ["< MESSAGE unknown key | < ERROR Unknown command: 5", "< UNKNOWN"])
def test_a_complaint_about_info_does_not_hide_the_move(engine, message):
    with engine(f"{STARTS} | {message} | > BEGIN | < 7,7 | > END") as player:
        assert move(player) == "h8"


def test_nothing_is_sent_just_after_a_move(engine):
    with engine(f"{OPENS} | > INFO ... | ! if hasty, drop it | > TURN 8,8 | < 0,0 | > END") as player:
        assert [move(player), move(player, "h8 i9")] == ["h8", "a1"]


@pytest.mark.parametrize("reply", ["< 7,7", "< UNKNOWN command | < 7,7", "< 7,7 | < ERROR Unknown command"])
def test_a_search_is_interrupted_only_by_one_yxstop_which_an_engine_need_not_know(engine, reply):
    with engine(
        f"{STARTS} | > BEGIN | > YXSTOP | {reply} | > INFO ... | > TURN 8,8 | < 0,0 | > END"
    ) as player:
        hurried = after()
        hurried.stop.set()
        assert [str(player.play(hurried)), move(player, "h8 i9")] == ["h8", "a1"]


def test_a_suggestion_is_confirmed(engine):
    with engine(f"{STARTS} | > BEGIN | < SUGGEST 7,7 | > PLAY 7,7 | < 7,7 | > END") as player:
        assert move(player) == "h8"


def test_an_undo_is_a_restart_and_a_board_in_the_order_of_play_and_never_a_takeback(engine):
    with engine(f"""
        {STARTS} | {board("7,7,2", "2,2,1", "0,0,2")} | < 3,3
        > RESTART | < OK | > INFO rule 0 | > INFO ... | {board("7,7,2")} | < 4,4
        > END
    """) as player:
        assert [move(player, "h8 c3 a1"), move(player, "h8")] == ["d4", "e5"]


def test_a_position_that_has_the_engines_move_in_the_other_color_is_not_sent_as_a_turn(engine):
    with engine(f"""
        {OPENS} | > RESTART | < OK | > INFO ... | {board("8,8,1", "7,7,2")} | < 0,0 | > END
    """) as player:
        move(player)
        player.play(turn_in(position("h8", "i9", Color.WHITE)))


def test_set_up_stones_alternate_and_in_renju_begin_with_black(engine):
    with engine(f"""
        {STARTS} | {board("0,0,1", "7,7,2", "2,0,1", "8,8,2")} | < 5,5 | > END
        ! launch | {STARTS} | {board("7,7,2", "0,0,1", "2,0,1", "8,8,2")} | < 5,5 | > END
    """) as player:
        for rule in Rule.FREESTYLE, Rule.RENJU:
            moves = after("c1 i9").moves
            player.play(turn_in(position("h8 i9", "a1 c1", Color.WHITE, rule), moves=moves))


@pytest.mark.parametrize("reply", ["< UNKNOWN", "< ERROR Unknown command", "! stay silent"])
def test_an_engine_that_cannot_restart_is_launched_again_and_not_asked_twice(engine, monkeypatch, reply):
    if reply.startswith("!"):
        monkeypatch.setattr(manager, "RESTART_SECONDS", 0.05)
    with engine(f"""
        {OPENS} | > RESTART | {reply} | > END
        ! launch | {OPENS} | > END
        ! launch | {OPENS} | > END
    """) as player:
        assert [move(player) for _ in range(3)] == ["h8"] * 3


def test_an_engine_built_for_one_size_loads_and_then_plays_only_on_that(engine):
    refuses = "> START 15 | < ERROR unsupported size | > END"
    with engine(f"""
        {refuses}
        ! launch | > START 20 | < OK | > INFO ... | > BEGIN | < 19,19 | > END
        ! launch | {refuses}
    """) as player:
        player.prepare(Rule.FREESTYLE, None)
        assert move(player, size=20) == "t20"
        with fails("it refused a 15x15 board: 'ERROR unsupported size'"):
            move(player)


def test_an_engine_that_ignores_end_is_killed(engine, monkeypatch):
    monkeypatch.setattr(brain_process, "_GRACE_SECONDS", 0.05)
    with engine(f"{STARTS} | > BEGIN | < 7,7 | > INFO ... | > TURN 8,8 | ! never exit") as player:
        move(player)
        monkeypatch.setattr(manager, "OVERTIME_SECONDS", -4.5)
        with pytest.raises(BrainError, match="it gave no move in"):
            move(player, "h8 i9")


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("< ERROR | > END", "it answered 'ERROR' and gave no move"),
        ("< ERROR no weights | > END", "it answered 'ERROR no weights' and gave no move"),
        ("< out of memory | ! exit 3", "it exited with status 3; it said 'out of memory'"),
        ("< 15,2 | > END", "it answered 15,2, which is off the board"),
        ("< -1,-1 | > END", "it answered -1,-1, which is off the board"),
    ],
)
def test_a_failure_to_move_names_its_cause(engine, monkeypatch, reply, cause):
    monkeypatch.setattr(manager, "ERROR_SECONDS", 0)
    with engine(f"{STARTS} | > BEGIN | {reply}") as player, fails(cause):
        move(player)


def test_an_engine_that_only_prints_garbage_is_quoted(engine, monkeypatch):
    monkeypatch.setattr(manager, "START_SECONDS", 1)
    cause = r"it did not answer START in 1 s; it said '\x1b[31musage'"
    with engine(r"> START 15 | < \x1b[31musage | > END") as player, fails(cause):
        move(player)


def test_a_move_on_a_stone_goes_to_the_referee_once_and_then_fails(engine):
    asked = f"{board('7,7,2')} | < ERROR occupied | < 7,7"
    with engine(f"{STARTS} | {asked} | > RESTART | < OK | > INFO ... | {asked} | > END") as player:
        assert move(player, "h8") == "h8"
        with fails("it insists on h8 (7,7), which is taken"):
            move(player, "h8")


def test_an_engine_that_accepts_renju_and_plays_freestyle_is_caught(engine):
    asked = f"> INFO rule 4 | > INFO ... | {board(*['*'] * 8)} | < 7,7"
    with engine(f"> START 15 | < OK | {asked} | > RESTART | < OK | {asked} | > END") as player:
        assert move(player, DOUBLE_THREE, rule=Rule.RENJU) == "h8"
        with fails("it insists on h8 (7,7), which is a foul"):
            move(player, DOUBLE_THREE, rule=Rule.RENJU)


def test_a_foul_that_is_the_only_block_is_an_ordinary_way_to_lose(engine):
    turn = turn_in(position(*ONLY_BLOCK_IS_A_FOUL, rule=Rule.RENJU))
    with engine(f"{STARTS} | {board(*['*'] * 10)} | < 7,7 | > END") as player:
        assert player.play(turn) in turn.legal_points


def test_an_engine_may_pass_in_renju(engine):
    with engine(f"{STARTS} | {board(*['*'] * 3)} | < -1,-1 | > END") as player:
        assert player.play(after("h8 h9 h10", rule=Rule.RENJU)) is None


def test_opening_decisions_are_made_for_it_without_swap2board(engine):
    with engine(f"{STARTS} | > BEGIN | < 0,0 | > END") as player:
        assert str(player.act(after(opening=Opening.PRO)).point) == "h8"
        assert isinstance(player.act(after("h8 a1 h9", opening=Opening.SWAP2)), ChooseColor)


def test_several_fifth_moves_come_of_one_search(engine):
    table = Table("h8 h9 j10", rule=Rule.RENJU, opening=Opening.RIF, clock=None)
    table.do(1, ChooseColor(table.game.version, Color.WHITE))
    table.play("a1")
    with engine(f"{STARTS} | {board(*['*'] * 4)} | < 8,8 | > END") as player:
        table.do(0, player.act(Turn.of(table.game, 0, table.now)))
    assert list(map(str, table.game.proposals)) == ["i9", "i8"]


def test_what_cannot_be_an_engine_or_be_played_by_one_is_refused(tmp_path):
    (tmp_path / "notes").write_text("text")
    with fails("there is no file nowhere/pbrain-x"):
        BrainPlayer("nowhere/pbrain-x")
    with fails(f"{tmp_path} is a folder, not a program"):
        BrainPlayer(str(tmp_path))
    with fails("notes cannot be run: Permission denied"):
        move(BrainPlayer(str(tmp_path / "notes")))
    with fails("Gomocup engines do not know the rule renju_both"):
        move(BrainPlayer(str(tmp_path / "notes")), rule=Rule.RENJU_BOTH)
