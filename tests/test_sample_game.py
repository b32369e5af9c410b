import json

from tests.support.machine import ROOT
from tests.support.table import Table, points
from wuzi.rules import Result


def test_the_home_pages_sample_game_is_won_by_black_with_the_five_that_it_draws():
    sample = json.loads((ROOT / "client/web/src/home/sample.json").read_bytes())
    table = Table(size=sample["size"])
    table.play(sample["moves"])
    assert table.game.result == Result(0, "five")
    assert set(table.game.winning_line) == set(points(sample["five"]))
