"""Saving as SGF keeps what Wuzi does not interpret."""

from dataclasses import replace

import pytest

from wuzi.records import Node, Property, Record, RecordError, read, write
from wuzi.rules import Rule, TimeControl

RICH = (
    "(;GM[4]SZ[15]RU[RIF]PB[甲]BR[3d]PC[Tallinn]GN[Final]RO[7]US[me]RE[W+Resign]TM[1800]OT[3x30 byo-yomi]"
    r"N[Title]C[Plain]GC[About]CP[Ours]XY[a\]b][c\\]"
    ";B[hh]TE[2]BL[17.5]TR[aa:ab]LB[cc:A](;W[ig]DO[]N[Only a name])(;W[hg]BM[1]PB[Other]))"
)


def saved(text, **changes):
    (record,) = read(text.encode())
    return write(replace(record, **changes), "sgf")


@pytest.mark.parametrize(
    "part",
    [
        *("RU[RIF]", "BR[3d]", "PC[Tallinn]", "GN[Final]", "RO[7]", "US[me]", "RE[W+Resign]", "TM[1800]"),
        *("OT[3x30 byo-yomi]", "N[Title]", "C[Plain]", "GC[About]", "CP[Ours]", r"XY[a\]b][c\\]"),
        *(";B[hh]TR[ab][aa]LB[cc:A]TE[2]BL[17.5]", ";W[ig]DO[]N[Only a name])", ";W[hg]BM[1]PB[Other])"),
    ],
)
def test_a_property_is_written_once_where_it_was(part):
    assert saved(RICH).count(part) == 1


def test_saving_changes_nothing_that_is_read_and_adds_nothing_the_second_time():
    once = saved(RICH)
    assert list(read(once.encode())) == list(read(RICH.encode()))
    assert saved(once) == once


def test_a_files_own_wording_gives_way_to_an_edit():
    text = saved(RICH, rule=Rule.STANDARD, winner=None, reason=None, clock=TimeControl(60, 1))
    assert "RU[Standard]" in text
    assert "TM[60]OT[1 fischer]" in text
    assert not any(old in text for old in ("RIF]", "RE[", "1800", "byo-yomi"))


@pytest.mark.parametrize("name", ["B", "AB", "a]", "", ");X"])
def test_a_property_cannot_change_the_game(name):
    with pytest.raises(RecordError, match="cannot be the name"):
        write(Record(nodes=(Node(properties=(Property(name, ("aa",)),)),)), "sgf")


def test_an_empty_first_variation_ends_the_game_before_its_analysis():
    (record,) = read(saved("(;RE[B+R];B[hh];W[ig](;)(;B[aa]))").encode())
    assert (record.moves, record.winner, len(record.nodes)) == (["h8", "i9"], "black", 5)
