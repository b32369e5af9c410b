import asyncio
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.support.brain import ScriptedBrain, assert_all_end
from tests.support.positions import position, turn_in
from wuzi.rules import Move, Point
from wuzi.runners.player_process import PlayerFailure, PlayerProcess, PlayerTimeout

LONG = 60
# A turn's version tells the bot what to do.
BOT = r"""
import os, re, subprocess, sys, time
from wuzi.players import Player

class Bot(Player):
    def play(self, turn):
        if turn.version == 1:
            return 1 / 0
        if turn.version == 2:
            os._exit(7)
        if turn.version == 3:
            print("thinking")
            while not turn.stop.is_set(): time.sleep(0.01)
            return "a1"
        if turn.version == 4:
            child = subprocess.Popen(["sleep", "600"])
            print(os.getpid(), child.pid)
            re.match("(a*)*b", "a" * 99)  # no other thread can run now
        if turn.version == 5:
            os.write(1, b"\x80\x04.\x1b[2J[red]\n")
            print("  read", repr(sys.stdin.read()), file=sys.stderr)
            print("more\n" * 5000)
        if turn.version == 6:
            time.sleep(600)
        if turn.version == 7:
            sys.exit("bye")
        if turn.version == 8:
            return 7.5, 7
        return [7, 7]
"""


def asking(version=0):
    return turn_in(position(), version=version)


def h8(version=0):
    return Move(version, Point(7, 7))


@pytest.fixture
def bot_file(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path / "bot.py"


@pytest.fixture
async def bot(bot_file):
    loop, printed = asyncio.get_running_loop(), asyncio.Queue()
    bot = PlayerProcess(
        f"{bot_file}:Bot", on_output=lambda line: loop.call_soon_threadsafe(printed.put_nowait, line)
    )
    bot.printed = printed
    yield bot
    await bot.close()


async def test_each_failure_names_the_player_and_the_cause_and_the_next_call_starts_afresh(bot):
    for version, cause in {
        1: "ZeroDivisionError: division by zero (bot.py, line 8)",
        2: "it exited with status 7",
        7: "SystemExit: bye (bot.py, line 26)",
        8: "it returned (7.5, 7), which is not a point on the board, such as one of turn.legal_points",
    }.items():
        with pytest.raises(PlayerFailure) as failure:
            await bot.act(asking(version), LONG)
        assert str(failure.value) == f"{bot.spec}: {cause}"
    assert await bot.act(asking(), LONG) == h8()
    assert await bot.accepts_draw(asking(), LONG) is False


async def test_a_bot_that_hangs_is_told_where(bot):
    with pytest.raises(PlayerTimeout, match=r"it gave no answer in 0.3 s(; it was at bot.py, line 24)?$"):
        await bot.act(asking(6), 0.3)


async def test_printing_and_reading_corrupt_nothing_and_what_is_shown_is_plain_and_bounded(bot):
    assert await bot.act(asking(5), LONG) == h8(5)
    await bot.close()
    lines = [bot.printed.get_nowait() for _ in range(bot.printed.qsize())]
    assert lines == ["\ufffd . [2J[red]", "  read ''", *["more"] * 98, "(only 100 lines a move are shown)"]


async def test_a_late_answer_is_never_taken_for_the_next_questions(bot):
    loading = asyncio.create_task(bot.start())
    await asyncio.sleep(0)
    loading.cancel()
    thinking = asyncio.create_task(bot.act(asking(3), LONG))
    await bot.printed.get()
    thinking.cancel()
    await asyncio.wait([thinking])
    assert await bot.act(asking(), LONG) == h8()


async def test_hurrying_and_the_time_for_a_move_both_set_stop(bot):
    thinking = asyncio.create_task(bot.act(asking(3), LONG))
    await asyncio.sleep(0)
    bot.hurry()  # while it is still loading
    assert await thinking == await bot.act(replace(asking(3), move_time=0.01), LONG) == Move(3, Point(0, 0))


async def test_a_cancelled_bot_that_is_stuck_is_replaced_and_its_children_end(bot):
    thinking = asyncio.create_task(bot.act(asking(4), LONG))
    pids = (await bot.printed.get()).split()
    thinking.cancel()
    await asyncio.wait([thinking])
    assert await bot.act(asking(), LONG) == h8()
    await bot.close()
    assert_all_end(pids)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "there is no file {}"),
        ("class Other: pass", "{} has no class Bot; it has Other"),
        (
            "from wuzi.players import *\nclass Bot(Player): pass",
            "the class Bot has no method play(self, turn)",
        ),
        ("class Bot:\n def play(s, t): pass", "the class Bot is not a subclass of wuzi.players.Player"),
        ("\nimport nothing", "ModuleNotFoundError: No module named 'nothing' (my bot.py, line 2)"),
        ("\n\nclass Bot(", "SyntaxError: '(' was never closed (my bot.py, line 3)"),
    ],
    ids=range(6),
)
async def test_a_file_that_does_not_load_says_why(tmp_path, source, cause):
    path = tmp_path / "my bot.py"
    if source:
        path.write_text(source)
    bot = PlayerProcess(f"{path}:Bot")
    with pytest.raises(PlayerFailure) as failure:
        await bot.start()
    await bot.close()
    assert failure.value.cause == cause.format(path)


@pytest.mark.parametrize(("spec", "cause"), [("level:9", "no such player"), ("a.py", "as in a.py:MyBot")])
async def test_a_name_that_is_no_player_is_refused(spec, cause):
    with pytest.raises(PlayerFailure, match=cause):
        await PlayerProcess(spec).start()


async def test_an_engine_gets_the_time_for_a_move_and_is_quoted_when_it_gives_none(tmp_path):
    brain = ScriptedBrain(
        tmp_path,
        """
        > START 15 | < OK | > INFO rule 0 | > INFO * | > INFO timeout_turn 50 | > INFO ...
        > BEGIN | < 7,7 | > INFO ... | > TURN 8,8 | < what? | > END
        """,
    )
    engine = PlayerProcess(brain.spec, move_time=0.05)
    assert await engine.act(asking(), LONG) == h8()
    with pytest.raises(PlayerTimeout, match=r"it gave no answer in 1 s; it said 'what\?'"):
        await engine.act(turn_in(position("h8", "i9")), 1)
    await engine.close()
    assert brain.dialogue == brain.expected
    with pytest.raises(ProcessLookupError):
        os.kill(*brain.pids, 0)


PARENT = """
import asyncio, sys, uvloop
from wuzi.players import Turn
from wuzi.rules import Board, Color
from wuzi.runners.player_process import PlayerProcess

async def main():
    engine, bot = (PlayerProcess(spec) for spec in sys.argv[1:])
    await engine.start()
    await bot.act(Turn(board=Board(), color=Color.BLACK, to_move=Color.BLACK, version=4), 600)

uvloop.run(main())
"""


def test_nothing_outlives_a_parent_that_is_killed(tmp_path, bot_file):
    brain = ScriptedBrain(tmp_path, "> START 15 | < OK | ! never exit")
    command = [sys.executable, "-c", PARENT, brain.spec, f"{bot_file}:Bot"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as parent:
        _, child = parent.stderr.readline().rpartition("|")[2].split()
        children = subprocess.check_output(["pgrep", "-P", str(parent.pid)], text=True).split()
        parent.kill()
    assert_all_end([*children, child, *brain.pids])
