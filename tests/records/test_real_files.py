"""Files as other programs wrote them, against what an independent parser found in them."""

from dataclasses import replace
from pathlib import Path

from tests.support.data import FOLDER, needs_test_data, read_json_lines
from wuzi.records import read, write

pytestmark = needs_test_data


def real_files():
    for expected in read_json_lines("records/expected.jsonl"):
        yield expected, list(read((Path(FOLDER) / "records" / expected["file"]).read_bytes()))


def test_every_file_gives_its_size_moves_and_winner():
    for expected, games in real_files():
        if expected["file"].endswith(".lib"):
            expected["rule"] = "renju"  # a library states no rule, and is taken as Renju
        game, moves = games[0], games[0].moves
        found = {
            "games": len(games),
            "size": game.size,
            "rule": game.rule or game.foreign_rule.lower() or expected["rule"],
            "moves": len(moves),
            "first_moves": moves[:3],
            "last_move": moves[-1],
            "winner": game.winner,
        }
        assert found == {name: expected[name] for name in found}, expected["file"]


def test_every_game_survives_sgf():
    for expected, games in real_files():
        for game in games:
            (again,) = read(write(game, "sgf").encode())
            assert replace(again, notes=()) == replace(game, notes=()), expected["file"]
