import gzip
import io

import pytest

from tests.records.samples import TEXTS, game, games, refusal
from tests.support.table import points
from wuzi.records import Choice, read
from wuzi.rules import Opening, Rule

TABLES = """<rules><rule id="5" name="Taraguchi-10" category="1"><info>...</info></rule>
<rule id="6" name="Gomoku - Swap 2" category="2"/></rules>
<players><player id="7" name="Ada" surname="L&amp;M"/><player id="8" name="Bo" surname="Li"/></players>
<tournaments><tournament id="3" name="Spring Open" start="2031-04-01"/></tournaments>"""


def database(rows):
    return f"<database>{TABLES}<games>\n{rows}</games></database>"


def test_a_game_is_joined_to_its_tables():
    record = game(
        database(
            '<game rule="5" black="8" white="7" tournament="3" bresult="0" alt="g9,a1" swap="R">'
            "<move>h8 h9 i9 g7 i8</move><info>Adjourned</info></game>"
        )
    )
    assert (record.rule, record.opening, record.winner) == (Rule.RENJU, Opening.TARAGUCHI10, "white")
    assert (record.black, record.white) == ("Bo Li", "Ada L&M")
    assert (record.event, record.date) == ("Spring Open", "2031-04-01")
    assert record.nodes[0].comment == "Adjourned\nSwap: R"
    assert record.nodes[4].choices == (Choice(0, points=tuple(points("i8 g9 a1"))),)


def test_fields_and_moves_may_be_missing():
    first, second = games(database('<game rule="6" bresult="0.5" alt=""><move/></game><game black="99"/>'))
    assert (first.rule, first.opening, first.winner, first.moves) == (
        Rule.STANDARD,
        Opening.SWAP2,
        "draw",
        [],
    )
    assert (second.rule, second.black) == (None, "")


def test_the_first_game_comes_before_the_file_is_read():
    file = io.BytesIO(database("<game><move>h8</move></game>\n" * 100_000).encode())
    assert next(read(file)).moves == ["h8"]
    assert file.tell() < len(file.getvalue()) // 4


def test_a_declared_code_page():
    text = TEXTS["renjunet"].replace('"1.0"', '"1.0" encoding="GB2312"')
    assert game(gzip.compress(text.encode("gbk"))).black == "阿黑"


def test_damage_is_placed():
    assert refusal(database("<game><move>h8 i9 h8</move></game>")) == ("damaged_record", 5, 3)
    assert refusal(database("<game><move>h8 ?x</move></game>")) == ("damaged_record", 5, 2)
    assert refusal("\n" + database("<game></move>")) == ("damaged_record", 6, None)
    assert refusal(database("<game/>")[:-5])[0] == "damaged_record"


@pytest.mark.parametrize(
    "text",
    [
        '<!DOCTYPE database [<!ENTITY a "aaaa">]><database>&a;</database>',
        '<!DOCTYPE database [<!ENTITY a SYSTEM "missing.txt">]><database>&a;</database>',
        "<database>" + "<a>" * 100,
        '<database a="' + "a" * 2_000_000,
        "<database><game><move>" + " " * 2_000_000,
    ],
    ids=["entity", "external entity", "nesting", "tag", "text"],
)
def test_limits(text):
    assert refusal(text)[0] == "record_too_large"
