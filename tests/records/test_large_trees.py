"""Trees in columns must read and write as trees of objects do. Small limits make small trees large."""

import gzip
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.records.samples import RENLIB_HEADER, game, games, refusal
from tests.support.data import FOLDER, needs_test_data
from wuzi.records import Label, Node, Property, Record, RecordError, write
from wuzi.records.formats.sgf import large_reader, large_writer, syntax
from wuzi.records.large import sound_lines
from wuzi.records.large.columns import Columns
from wuzi.records.read_options import ReadOptions
from wuzi.records.reading import read_compact
from wuzi.rules import Color, Point

POINTS = [Point(x, y) for x in (0, 7, 14) for y in (0, 3, 8, 14)]


@pytest.fixture
def as_large(monkeypatch):
    def read(text, most=12):
        with monkeypatch.context() as patch:
            patch.setattr(syntax, "MAX_ITEMS", most)
            patch.setattr(large_reader, "_AT_A_TIME", 90)
            records = list(read_compact(text.encode(), ReadOptions()))
        assert isinstance(records[0].nodes, Columns)
        return [replace(record, nodes=tuple(record.nodes)) for record in records]

    return read


def grow(chance, nodes, taken=()):
    """Adds branches to the last node, depth first. Some moves have a label on their parent, as in RenLib."""
    parent, color = len(nodes) - 1, list(Color)[len(taken) % 2]
    count = 0 if len(taken) == 6 else chance.choice([0, 1, 1, 2, 4]) if taken else 5
    for point in chance.sample([point for point in POINTS if point not in taken], count):
        if chance.random() < 0.3:
            label = Label(point, chance.choice(["a", "b]", "胜胜\\"]))
            nodes[parent] = replace(nodes[parent], labels=(*nodes[parent].labels, label))
        comment = chance.choice(["", "", "", "odd", "一;\n(二)]"])
        nodes.append(Node(parent=parent, color=color, point=point, comment=comment))
        grow(chance, nodes, (*taken, point))
    return nodes


def as_library(nodes):
    def string(text):
        return (raw := text.encode()) + bytes(2 - len(raw) % 2) if text else b""

    parts, parents = [RENLIB_HEADER], [node.parent for node in nodes]
    for index, node in enumerate(nodes[1:], 1):
        label = "".join(each.text for each in nodes[node.parent].labels if each.point == node.point)
        flags = 0x80 * (node.parent in parents[index + 1 :]) + 0x40 * (index not in parents)
        code = 16 * (14 - node.point.y) + node.point.x + 1
        parts += [bytes([code, flags + 8 * bool(node.comment) + bool(label)]), b"\1\0" * bool(label)]
        parts += [string(node.comment), string(label)]
    return b"".join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_a_library_keeps_every_branch_comment_and_label(seed):
    nodes = tuple(grow(random.Random(seed), [Node()]))
    assert game(as_library(nodes) + b"\x1a" * seed).nodes == nodes
    (compact,) = read_compact(as_library(nodes), ReadOptions())
    assert (compact.nodes[-1], compact.nodes[2:5], compact.nodes[::3]) == (nodes[-1], nodes[2:5], nodes[::3])
    assert compact.main_line() == Record(nodes=nodes).main_line()


@pytest.mark.parametrize("seed", range(4))
def test_large_sgf_is_written_and_read_with_nothing_lost(seed, as_large, monkeypatch):
    monkeypatch.setattr(large_writer, "_AT_A_TIME", 7)
    nodes = grow(random.Random(seed), [Node(black=(Point(1, 1),), comment="root")])
    marks = Label(Point(2, 2), "x"), Label(Point(3, 3), "△"), Label(Point(4, 4), "△"), Label(Point(5, 5), "×")
    nodes[-1] = replace(nodes[-1], labels=marks, point=None, comment="long " * 40 + "text")
    nodes[-2] = replace(nodes[-2], spent=7, labels=marks, properties=(Property("XY", ("a]", "b")),))
    record = Record(black="Ann", nodes=tuple(nodes))
    text = write(replace(record, nodes=Columns.of(nodes, 15).as_nodes()), "sgf")
    assert game(text) == record
    assert as_large(f"{text}\nNext: (;SZ[9]AB[aa];W[bb])", most=25) == [record, game("(;SZ[9]AB[aa];W[bb])")]


MANY = "".join(f"(;W[{letter}a];B[{letter}b])" for letter in "abcdefg")


@pytest.mark.parametrize(
    "text",
    [
        f"( ;GM[1]SZ[15]PB[x] ;B[hh] {MANY} ( ; w [HA] LB[aa:1] LB[bb:2]TR[cc:dd] ;) (;C[a]C[b]W[tt]N[c]) )",
        f"(;AB[oo];B[hh]{MANY}(;W[ii](;B[hh];W[hh])(;B[oo])(;B[jj];W[ii]))(;W[kk];B[aa]))",
        f"(;B[hh]{MANY}\n(;W[zz];B[aa])(;W[hh])(;W[ii]))",
        f"(;B[hh](;W[ii];)(;W[jj](;B[kk](;W[ll])(;W[mm]))){MANY})",
    ],
)
def test_large_sgf_reads_as_small_sgf_does(text, as_large):
    (large,), small = as_large(text), game(text)
    assert large == replace(small, notes=large.notes)
    assert [note.phrases[0] for note in large.notes] == [note.phrases[0] for note in small.notes]


@pytest.mark.parametrize(
    ("end", "code"),
    [
        ("", "damaged_record"),
        ("(;W[ii]C[open))", "damaged_record"),
        ("(;W[ii]?))", "damaged_record"),
        ("(;W[ii])))", "damaged_record"),
        ("(;AW[ii]))", "record_too_large"),
        ("(;W[ii]B[jj]))", "record_too_large"),
        (";W[ii])", "record_too_large"),
        ("(;W[]" + ";B[]" * 2000 + "))", "record_too_large"),
    ],
)
def test_what_a_large_tree_cannot_be(end, code, monkeypatch):
    monkeypatch.setattr(syntax, "MAX_ITEMS", 12)
    assert refusal(f"(;B[hh]{MANY}{end}")[0] == code


def test_the_limits_on_large_trees(monkeypatch):
    monkeypatch.setattr(syntax, "MAX_ITEMS", 12)
    monkeypatch.setattr(sound_lines, "MAX_LARGE_NODES", 16)
    assert len(game(f"(;B[hh]{MANY})").nodes) == 16
    assert refusal(f"(;B[hh]{MANY})", large=False)[0] == "record_too_large"
    for source in f"(;B[hh]{MANY}(;W[ii]))", RENLIB_HEADER + b"\x78\xc0" * 16 + b"\x78\x40":
        with pytest.raises(RecordError, match="16 nodes"):
            game(source)


def test_a_root_may_have_siblings_and_bad_branches_go_with_all_that_they_hold():
    nodes = "0088 7200 78c0 7780 7708 6100 1140 f040 6941 0100 6200"
    record = game(RENLIB_HEADER + bytes.fromhex(nodes))
    assert [(node.parent, str(node.point), node.comment) for node in record.nodes] == [
        (None, "None", "r"),
        (0, "h8", ""),
        (0, "g8", ""),
        (0, "i9", ""),
    ]
    assert record.nodes[0].labels == (Label(Point.parse("i9"), "b"),)
    assert [each.key for each in record.notes[0].phrases] == ["lines_cut", "place", "occupied"]


@needs_test_data
def test_a_library_of_half_a_million_nodes_opens():
    content = (Path(FOLDER) / "misread" / "big-library.lib.gz").read_bytes()
    (record,) = games(content)
    assert len(record.nodes) == (len(gzip.decompress(content)) - 20) // 2 + 1
    assert write(record, "sgf").count(";") == len(record.nodes)
    assert refusal(content, large=False)[0] == "record_too_large"
