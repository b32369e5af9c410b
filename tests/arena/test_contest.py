from collections import Counter

import pytest

from wuzi.arena.archive import Archive
from wuzi.arena.contest import Contest, Observer
from wuzi.arena.plan import Plan
from wuzi.arena.sprt import Sprt
from wuzi.records import Record, read, write
from wuzi.rules import Opening, Point, Rule, Settings, Setup, TimeControl

SMALL = Settings(size=7)
BOT = """import time
from wuzi.players import Player
class Bot(Player):
    asked = 0
    def play(self, turn):
        self.asked += 1
        {}
"""


class Listener(Observer):
    def __init__(self):
        self.heard = []

    def say(self, line):
        self.heard.append(line)


async def run_contest(*players, settings=SMALL, **terms):
    listener, games = Listener(), []
    contest = Contest(Plan(players=players, settings=settings, **terms), listener, games.append)
    await contest.run()
    return [game.record() for game in games], contest.standings.players, listener.heard


@pytest.fixture
def bot(tmp_path, monkeypatch):
    def playing(body):
        (tmp_path / "bot.py").write_text(BOT.format(body))
        return "bot.py:Bot"

    monkeypatch.chdir(tmp_path)
    return playing


def test_everyone_meets_everyone_with_each_color_equally_and_who_begins_is_drawn():
    plan = Plan(players=("a", "b", "a"), games=40)
    schedule = list(plan.schedule())
    assert (plan.names, plan.total) == (["a", "b", "a (2)"], len(schedule))
    assert list(Counter(game.entrants for game in schedule).values()) == [20] * 6
    openers = {next(Plan(players=("a", "b"), seed=seed).schedule()).entrants for seed in range(9)}
    assert openers == {(0, 1), (1, 0)}


def test_each_opening_is_played_with_both_colors_in_turn():
    one, two = (Setup(moves=(Point(x, x),)) for x in (1, 2))
    schedule = Plan(players=("a", "b"), games=5, starts=(one, two)).schedule()
    assert [(game.settings.setup, game.entrants[0]) for game in schedule] == [
        *[(one, 0), (one, 1), (two, 0), (two, 1), (one, 0)]
    ]


async def test_a_seed_gives_the_same_games_and_the_same_early_stop_however_many_jobs_there_are():
    async def games(**terms):
        records, *_ = await run_contest("attacker", "random", games=500, sprt=Sprt(0, 200), **terms)
        return [(record.black, record.moves, record.winner) for record in records]

    alone = await games(seed=1)
    assert 4 < len(alone) < 40
    assert await games(seed=1, jobs=3) == alone != await games(seed=2)


async def test_a_win_goes_to_the_player_and_not_to_the_color_that_it_began_with():
    settings = Settings(rule=Rule.RENJU, size=9, opening=Opening.TARAGUCHI10, fouls="claim")
    records, (greedy, _), heard = await run_contest("greedy", "random", settings=settings, games=6)
    assert {record.black_seat for record in records} == {0, 1}
    assert [getattr(record, record.winner) for record in records] == ["greedy"] * 6
    assert (greedy.wins_draws_losses, greedy.points, heard) == ((6, 0, 0), [0, 6], [])


async def test_a_crash_costs_one_game_and_is_noted_in_its_record(bot):
    crasher = bot("return turn.legal_points[0] if turn.color == 'white' else {}[0]")
    start = Setup(black=tuple(Point(6, y) for y in (0, 2)), white=tuple(Point(x, 0) for x in range(1, 5)))
    records, (standing, _), heard = await run_contest(crasher, "random", games=2, starts=(start,))
    assert (standing.wins_draws_losses, standing.forfeits) == ((1, 0, 1), 1)
    verdict = "bot.py:Bot forfeits: KeyError: 0 (bot.py, line 7)"
    (saved,) = read(write(records[0], "sgf").encode())
    assert (heard, saved.nodes[-1].comment, saved.winner) == ([f"Game 1: {verdict}"], verdict, "white")


@pytest.mark.parametrize(
    ("body", "terms"),
    [
        ("time.sleep(600)", {"settings": Settings(clock=TimeControl(1))}),
        ("time.sleep(600)", {"move_time": 0.1, "tolerance": 0.9}),
        ("time.sleep(0.4); return turn.legal_points[0]", {"settings": Settings(clock=TimeControl(1))}),
        ("time.sleep(0.1); return -1, self.asked % 9", {"settings": Settings(clock=TimeControl(1))}),
    ],
    ids=["hangs on its first move", "overruns a move", "overruns the game", "is never legal"],
)
async def test_overrunning_loses(bot, body, terms):
    (record,), (standing, _), _ = await run_contest(bot(body), "random", **terms)
    assert (record.reason, standing.wins_draws_losses, standing.forfeits) == ("timeout", (0, 0, 1), 1)


async def test_time_odds_go_to_all_but_the_first_player_whichever_color_it_has(bot):
    telling = bot("print(turn.move_time); return turn.legal_points[0]")
    *_, heard = await run_contest(telling, telling, games=2, move_time=2.0, time_odds=4)
    assert set(heard) == {"bot.py:Bot| 2.0", "bot.py:Bot (2)| 8.0"}


async def test_a_long_game_is_drawn_but_a_five_on_its_last_move_wins(bot):
    in_a_row = bot("return len(turn.moves) // 2, len(turn.moves) % 2")
    for draw_after, winner in (8, "draw"), (9, "black"):
        (record,), *_ = await run_contest(in_a_row, in_a_row, draw_after=draw_after)
        assert (len(record.nodes) - 1, record.winner) == (draw_after, winner)


async def test_after_an_illegal_move_a_bot_is_asked_again_unless_that_is_to_lose(bot):
    clumsy = bot("return (7, 0) if self.asked % 3 else turn.legal_points[0]")
    explanation = "(7, 0) is off the board. Columns and rows count from 0."
    _, (standing, _), heard = await run_contest(clumsy, "random")
    assert standing.forfeits == 0
    assert heard == [f"Game 1: bot.py:Bot made an illegal move, and is asked again. {explanation}"]
    _, (standing, _), heard = await run_contest(clumsy, "random", illegal_loses=True)
    assert standing.wins_draws_losses == (0, 0, 1)
    assert heard == [f"Game 1: bot.py:Bot forfeits: it made an illegal move. {explanation}"]


async def test_a_bot_that_forgets_to_return_does_not_sit_out_its_clock(bot):
    *_, heard = await run_contest(bot("turn.legal_points[0]"), "random")
    assert "forfeits: it made the same illegal move 100 times. It returned None" in heard[-1]


def test_an_archive_never_replaces_a_file_and_leaves_no_empty_one(tmp_path):
    first, second, unused = (Archive(tmp_path / "games") for _ in range(3))
    for archive in first, second, second:
        archive.add(Record())
    for archive in first, second, unused:
        archive.close()
    assert sorted(len(list(read(path.read_bytes()))) for path in (tmp_path / "games").iterdir()) == [1, 2]
    with pytest.raises(FileExistsError):
        Archive(first.path)
