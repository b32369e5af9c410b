"""Conversations with a real pbrain-wuzi."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import tangle
from wuzi.gomocup.info import Info

COMMAND = Path(sys.executable).with_name("pbrain-wuzi")
MOVE = re.compile(r"\d+,\d+")
# Black (1) has a double-three on 7,7.
FOUL = "5,7,1\n0,0,2\n6,7,1\n0,2,2\n7,8,1\n0,4,2\n7,9,1\n0,6,2\nDONE"
SIX = "0,0,1\n7,7,2\n1,0,1\n7,9,2\n2,0,1\n9,12,2\n4,0,1\n12,3,2\n5,0,1\n2,12,2\nDONE"


class Manager:
    def __init__(self, process):
        self.process = process
        self.log_lines = []

    def tell(self, text):
        self.process.stdin.write((text if isinstance(text, bytes) else text.encode()) + b"\r\n")

    def ask(self, text):
        self.tell(text)
        self.log_lines = []
        while (line := self.process.stdout.readline().decode().strip()).startswith("MESSAGE"):
            self.log_lines.append(line)
        return line


@contextmanager
def running(*options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, *options], bufsize=0, **pipes) as process:
        try:
            yield Manager(process)
            assert (*process.communicate(timeout=30), process.returncode) == (b"", b"", 0)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def shared():
    with running() as manager:
        yield manager


@pytest.fixture
def manager(shared):
    shared.tell(
        "INFO rule 0\nINFO timeout_turn 60000\nINFO max_node 3000\nINFO max_depth 0\nINFO thread_num 1"
    )
    assert shared.ask("START 15") == "OK"
    return shared


def test_a_game_begins_in_any_case_and_on_any_size(manager):
    assert manager.ask("about").startswith('name="Wuzi", version="')
    assert manager.ask("BEGIN") == "7,7"
    assert MOVE.fullmatch(manager.ask("turn 8, 8"))
    assert manager.ask("START 20") == manager.ask("RESTART") == "OK"
    assert manager.ask("BOARD\nDONE") == "10,10"
    assert manager.ask("RECTSTART 5,5") == "OK"


def test_start_takes_a_width_and_a_height_as_yixin_board_sends_them(manager):
    assert manager.ask("start 19 19") == "OK"
    assert manager.ask("board\ndone") == "9,9"
    assert manager.ask("start 15 19") == "ERROR only square boards are supported"


def test_a_board_in_any_order_replaces_the_position(manager):
    manager.ask("TURN 4,0")
    assert manager.ask("BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n\n7,7,1\n9,9,1\n12,3,1\nDONE") == "4,0"


def test_points_that_are_too_complex_to_judge_are_shown_as_forbidden(manager):
    assert manager.ask("START 22") == "OK"
    black = [f"{x},{y},1" for x, y in tangle.STONES]
    manager.tell("\n".join(["INFO rule 4", "YXBOARD", *black, "0,0,2", "DONE"]))
    assert "{:02}{:02}".format(*tangle.TOO_COMPLEX) in re.findall(r"\d{4}", manager.ask("YXSHOWFORBID"))


def test_a_stone_can_be_taken_back(manager):
    reply = manager.ask("TURN 7,7")
    assert manager.ask(f"TAKEBACK {reply}") == manager.ask("TAKEBACK 7,7") == "OK"
    assert manager.ask("TAKEBACK 7,7") == "ERROR there is no stone on 7,7"
    assert manager.ask("BEGIN") == "7,7"


@pytest.mark.parametrize(("rule", "wins"), [(0, True), (1, False), (4, False)])
def test_the_rule_decides_whether_six_wins(manager, rule, wins):
    assert (manager.ask(f"INFO rule {rule}\nBOARD\n{SIX}") == "3,0") == wins


def test_fouls_are_shown_under_renju_only(manager):
    assert manager.ask(f"YXBOARD\n{FOUL}\nYXSHOWFORBID") == "FORBID ."
    assert manager.ask("INFO rule 4\nYXSHOWFORBID") == "FORBID 0707."


def test_node_and_depth_limits_and_several_lines(manager):
    manager.ask("TURN 2,2")
    assert 3000 <= int(re.search(r"nodes (\d+)", manager.log_lines[0])[1]) < 3500
    manager.ask("INFO max_node 0\nINFO max_depth 3\nINFO thread_num 2\nYXNBEST 3")
    assert [remark.split()[1:3] for remark in manager.log_lines] == [["depth", "3"]] * 3


def test_yxstop_ends_an_endless_search_and_later_lines_are_not_lost(manager):
    manager.tell("INFO max_node 0\nINFO timeout_turn 100000000\nTURN 1,1\nABOUT")
    assert MOVE.fullmatch(manager.ask("YXSTOP"))
    assert manager.ask("YXSTOP").startswith("name=")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("DANCE", "UNKNOWN command 'dance'"),
        (b"\xff\xfe\x00", "UNKNOWN"),
        (b"x" * 30_000, "UNKNOWN"),
        ("SWAP2BOARD\n7,7\nDONE", "ERROR SWAP2BOARD takes 0, 3 or 5"),
        ("START", "ERROR START needs"),
        ("START 4", "ERROR The board's size must be from 5 to 22"),
        ("RECTSTART 15,12", "ERROR only square"),
        ("TURN 15,0", "ERROR 15,0 is off the board"),
        ("TURN h8", "ERROR a point is written x,y"),
        ("YXBOARD\n7,7,1\nDONE\nTURN 7,7", "ERROR 7,7 is occupied"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR 1,1 is listed twice"),
        ("BOARD\n1,1\n2,2,2\nDONE", "ERROR a stone is written"),
        ("BOARD\n1,1,3\nDONE", "ERROR a stone's owner"),
        ("INFO max_node many\nBEGIN", "ERROR INFO max_node needs a whole number"),
        ("INFO rule 8\nBEGIN", "ERROR that rule is not supported"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_line_gets_one_answer_and_the_brain_goes_on(manager, line, answer):
    assert manager.ask(line).startswith(answer)
    assert MOVE.fullmatch(manager.ask("INFO rule 0\nINFO folder /a b\nINFO\nTURN 0,0"))


def test_end_interrupts_a_search():
    with running() as manager:
        assert manager.ask("BEGIN") == "ERROR send START first"
        assert manager.ask("INFO timeout_turn 100000000\nSTART 15") == "OK"
        manager.tell("TURN 1,1\nEND")
        assert manager.process.wait(30) == 0
        manager.process.stdout.read()


def test_pondering_gives_way_to_the_next_line_and_to_the_end_of_input():
    with running("--ponder") as manager:
        assert manager.ask("START 15\nINFO timeout_turn 0") == "OK"
        assert MOVE.fullmatch(manager.ask("TURN 1,1"))
        assert MOVE.fullmatch(manager.ask("TURN 13,13"))


def info(**values):
    found = Info()
    for key, value in values.items():
        found.set(key, str(value))
    return found


def test_a_move_fits_both_the_turn_and_the_game_clock():
    assert info(timeout_turn=200, timeout_match=0).limits(0.05).seconds == pytest.approx(0.125)
    assert 0 < info(timeout_turn=30_000, timeout_match=180_000, time_left=1000).limits(0).seconds < 0.2
    assert info(timeout_turn=30_000, timeout_match=180_000, time_left=-5).limits(0).seconds == 0


def test_the_game_clock_is_kept_for_a_manager_that_does_not_send_it():
    clock = info(timeout_match=10_000)
    clock.spend(9)
    assert clock.limits(0) == info(time_left=1000).limits(0)


def test_the_table_fits_the_memory_limit():
    assert [info(max_memory=megabytes << 20).table_megabytes for megabytes in (0, 70, 280, 1000)] == [
        64,
        1,
        14,
        64,
    ]
    assert info(hash_size=512 << 10).table_megabytes == 512


def test_swap2_is_laid_out_answered_and_played_on(manager):
    stones = manager.ask("INFO rule 1\nSWAP2BOARD\nDONE").split()
    assert len(set(stones)) == 3
    assert all(map(MOVE.fullmatch, stones))
    assert manager.ask("SWAP2BOARD\n7,7\n0,0\n8,8\nDONE") == "SWAP"
    assert manager.ask("SWAP2BOARD\n7,7,1\n0,0,2\n8,8,1\n0,14,2\n7,9,1\nDONE") == "SWAP"
    assert MOVE.fullmatch(manager.ask("SWAP2BOARD\n0,0\n7,7\n14,14\nDONE"))
    assert MOVE.fullmatch(manager.ask("TURN 0,14"))


def test_after_yxboard_a_turn_is_the_opponents(manager):
    stones = "7,7,1\n0,0,2\n8,7,1\n0,2,2\n9,7,1\n0,4,2\n10,7,1"
    assert manager.ask(f"YXBOARD\n{stones}\nDONE\nTURN 11,7") == "6,7"


def test_swap2_keeps_to_a_depth_limit(manager):
    manager.tell("INFO max_node 0\nINFO max_depth 2\nINFO timeout_turn 100000000")
    assert manager.ask("SWAP2BOARD\n7,7\n0,0\n8,8\nDONE") == "SWAP"


@pytest.mark.slow
def test_an_endless_search_ends_soon_after_the_input_does():
    script = b"START 15\nINFO max_depth 60\nTURN 1,1\n"
    done = subprocess.run([COMMAND], input=script, capture_output=True, timeout=60)
    assert MOVE.fullmatch(done.stdout.decode().split()[-1])
