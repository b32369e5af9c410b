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


@pytest.mark.parametrize("saved", ["cp1251", "cp1252", "big5hkscs", "cp932", "gb18030"])
def test_a_wrong_encoding_swallows_no_move(saved):
    # The Chinese and Japanese words end in the byte of a backslash.
    word = {"cp1251": "Ход", "cp1252": "é", "big5hkscs": "成功", "cp932": "発表", "gb18030": "乗"}[saved]
    data = f"(;SZ[15];B[hh]C[{word}];W[hg]C[{word}]\n(;B[ig]))".encode(saved)
    for named in None, "gbk", "big5", "shift_jis", "cp949", "cp1251":
        for escaped in data, data.replace(b"\\", b"\\\\"):
            assert game(escaped, encoding=named).moves == MOVES, named
    assert game(data, encoding=saved).nodes[1].comment == word


def test_brackets_and_backslashes_in_a_code_page_are_text_where_they_end_nothing():
    # The second byte of 也 is that of ], and the second of 功 that of a backslash.
    for written in "也", "也(B)也;也", r"[功\];W[hg\]", r"[黑\] B[hh\]", r"黑\\":
        record = game(sgf(written).encode("big5"), encoding="big5")
        assert record.nodes == game(sgf(written)).nodes
    record = game("(;SZ[15]PB[梅凡".encode("gbk")[:-1] + b"]PW[Cao];B[hh])", encoding="gbk")
    assert (record.black, record.white) == ("梅\ufffd", "Cao")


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
