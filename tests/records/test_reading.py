import gzip
import io
import pickle
from dataclasses import replace

import pytest

from tests.records.samples import BLACK_WINS, FILES, MOVES, OVERLINE, TEXTS, codes, game, games, refusal
from wuzi.records import RecordError, read
from wuzi.rules import Rule

SAVED_AS = {
    "utf-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "utf-16 with a BOM": lambda text: text.encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", " \n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("name", FILES)
def test_the_content_decides_the_format(name):
    record = game(FILES[name])
    assert (record.size, record.moves, record.winner) == (15, MOVES, None)
    assert record.black == ("阿黑" if "阿黑" in TEXTS.get(name, "") else "")


@pytest.mark.parametrize("name", TEXTS)
def test_encodings_line_endings_and_case_change_nothing(name):
    text = TEXTS[name]
    for way, save in SAVED_AS.items():
        assert game(save(text)) == game(text), way
    assert replace(game(text.encode("gb18030")), notes=game(text).notes) == game(text)
    assert game(text.lower()).moves == game(text.upper().replace("XML VERSION", "xml version")).moves == MOVES


@pytest.mark.parametrize("name", ["sgf", "psq", "c5", "playok", "moves", "link"])
def test_a_title_may_come_first(name):
    assert game("Club night, second round\n\n" + TEXTS[name]).moves == MOVES


@pytest.mark.parametrize(
    "source",
    [
        b"",
        b" \n",
        b"\0",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"PK\x03\x04abc",
        b"<html></html>",
        b'<?xml version="1.0"?><svg/>',
        b'{"a": 1}',
        b"x\x9c\x03\x00\x00\x00\x00\x01",
        b"8,8\n9,9\n10,10\n",
    ],
)
def test_what_is_no_record_is_refused(source):
    assert refusal(source)[0] == "unknown_format"


def test_a_stream_may_give_a_byte_at_a_time():
    class Trickle(io.BytesIO):
        def read(self, size=-1):
            return super().read(1)

    assert game(Trickle(gzip.compress(FILES["sgf"]))).moves == MOVES


def test_the_limit_on_bytes_counts_what_gzip_expands_to():
    padded = gzip.compress(FILES["sgf"] + b" " * 2_000_000)
    assert game(padded).moves == MOVES
    assert refusal(padded, max_bytes=1_000_000)[0] == "record_too_large"
    assert refusal(padded[:-20])[0] == "damaged_record"


def test_a_list_has_a_lower_limit_than_a_collection():
    assert refusal(FILES["psq"] + b"\n" * 1_000_000)[0] == "record_too_large"


def test_options_answer_only_a_file_that_is_silent():
    silent = game("h8 t20", size=20, rule=Rule.RENJU)
    assert (silent.size, silent.rule, silent.notes) == (20, Rule.RENJU, ())
    stated = game("(;SZ[15]RU[Standard];B[hh])", size=20, rule=Rule.RENJU)
    assert (stated.size, stated.rule, codes(stated)) == (15, Rule.STANDARD, ["option_ignored"] * 2)


@pytest.mark.parametrize(
    ("moves", "rule", "winner"),
    [
        (BLACK_WINS, None, "black"),
        (f"o15 {BLACK_WINS}", None, "white"),
        (f"{BLACK_WINS} a5", None, "black"),
        (OVERLINE, None, "black"),
        (f"{OVERLINE} o15", None, None),
        (f"{OVERLINE} a5", None, "white"),
        (OVERLINE, Rule.STANDARD, None),
        (OVERLINE, Rule.RENJU, None),
    ],
)
def test_a_five_names_the_winner(moves, rule, winner):
    assert game(moves, rule=rule).winner == winner


def test_a_stated_result_stands_against_a_five_with_a_note():
    record = game(f"{BLACK_WINS} 0-1", size=15)
    assert (record.winner, codes(record)) == ("white", ["result_doubtful"])
    assert game(f"{OVERLINE} 0-1", size=15).notes == ()


def test_a_damaged_game_is_named_and_can_be_skipped():
    text = "(;B[hh])\n(;B[hh];W[hh])\n(;B[aa])"
    collection = read(text.encode())
    assert next(collection).moves == ["h8"]
    with pytest.raises(RecordError, match=r"^Game 2, line 2, move 2: There is already a stone on h8\.$"):
        next(collection)
    errors = []
    assert [record.moves for record in games(text, on_error=errors.append)] == [["h8"], ["a15"]]
    assert str(pickle.loads(pickle.dumps(errors[0]))) == str(errors[0])
