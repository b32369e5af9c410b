"""The user's encoding comes first, then Unicode, then the file's declaration, and last a guess."""

import pytest

from tests.records.samples import TEXTS, game, games, refusal
from wuzi.records import Phrase
from wuzi.records.source import CHUNK_BYTES
from wuzi.rules import Rule

MOVES = ["h8", "h9", "i9"]


def sgf(comment, heading=""):
    return f"(;{heading}SZ[15];B[hh]C[{comment}];W[hg];B[ig])"


def library(comment):
    return b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"\x78\x48" + comment + b"\0" * (2 - len(comment) % 2)


def guessed(record):
    return [
        said.values["encoding"] for note in record.notes for said in note.phrases if "encoding" in said.values
    ]


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Пас", "cp1251"),
        ("Белые сдались", "cp1251"),
        ("黑胜", "gb18030"),
        ("三手交换", "gb18030"),
        ("白棋認輸，浦月", "big5hkscs"),
        ("黒の勝ち", "cp932"),
        ("흑 승리", "cp949"),
        ("Tomáš Němec", "cp1250"),
        ("Сергей Иванов", "koi8-r"),
        ("Tõnu", "cp1252"),
        ("José", "cp1252"),
    ],
)
def test_a_guess_is_noted_and_loses_no_move(comment, encoding):
    record = game(sgf(comment).encode(encoding) + b"\x1a")
    assert (record.moves, record.nodes[1].comment) == (MOVES, comment)
    assert [comment.encode(encoding).decode(name) for name in guessed(record)] == [comment]
    record = game(library(comment.encode(encoding)))
    assert (record.nodes[1].comment, len(guessed(record))) == (comment, 1)


def test_the_only_words_may_come_late_in_a_long_file():
    text = sgf("good") + " " * CHUNK_BYTES + sgf("花月必胜")
    assert games(text.encode("gbk"))[1].nodes[1].comment == "花月必胜"
    assert games(text)[1] == game(sgf("花月必胜"))


@pytest.mark.parametrize(
    ("comment", "declared", "saved", "named"),
    [
        ("Νίκη", "ISO-8859-7", "iso8859-7", None),
        ("乚乗", "GB2312", "gbk", None),
        ("Νίκη", "Big5", "utf-8", None),
        ("Νίκη", "Big5", "cp1253", "Windows-1253"),
        ("Ход", "UTF-8", "koi8-r", "koi8-r"),
    ],
)
def test_a_declared_or_named_encoding_needs_no_note(comment, declared, saved, named):
    record = game(sgf(comment, f"CA[{declared}]").encode(saved), encoding=named)
    assert (record.moves, record.nodes[1].comment, record.notes) == (MOVES, comment, ())


@pytest.mark.parametrize("declared", ["UTF-8", "UTF-16", "zlib", "klingon"])
def test_a_declaration_that_cannot_be_right_leaves_a_guess(declared):
    record = game(sgf("花月必胜", f"CA[{declared}]").encode("gbk"))
    assert record.nodes[1].comment == "花月必胜"
    assert record.notes[0].phrases == (Phrase("encoding_guessed", {"encoding": "gb18030"}),)


@pytest.mark.parametrize("name", ["sgf", "psq", "c5", "playok", "renjunet"])
def test_every_format_takes_a_named_encoding(name):
    saved = TEXTS[name].replace("阿黑", "Νίκη").encode("cp1253", "ignore")
    assert game(saved, encoding="cp1253").black == "Νίκη"


def test_a_library_takes_an_encoding_and_is_renju_unless_told_otherwise():
    record = game(library("Νίκη".encode("cp1253")), encoding="cp1253")
    assert (record.nodes[1].comment, record.rule, record.notes) == ("Νίκη", Rule.RENJU, ())
    told = game(library(b"good"), rule=Rule.FREESTYLE)
    assert (told.rule, told.notes) == (Rule.FREESTYLE, ())


def test_a_name_that_cannot_decode_the_file_is_refused():
    for name in "klingon", "zlib", "punycode", "unicode_escape", "a\0b":
        assert refusal("h8", encoding=name)[0] == "unknown_format"
    assert refusal(TEXTS["renjunet"].encode("utf-16-le"), encoding="utf-16")[0] == "damaged_record"
