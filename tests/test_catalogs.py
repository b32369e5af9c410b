import re
from typing import get_args

from tests.support.machine import ROOT
from tests.support.texts import CHINESE, ENGLISH, entries
from wuzi.engine.review import Mark
from wuzi.protocol.errors import ErrorCode
from wuzi.records import Format, NoteCode, class_list_phrases
from wuzi.rules import Opening, Reason, Rule
from wuzi.rules.opening_names import OPENING_NAMES


def test_no_key_is_in_two_files():
    assert (len(entries("en")), len(entries("zh-CN"))) == (len(ENGLISH), len(CHINESE))


def test_both_languages_have_the_same_sentences_with_the_same_blanks():
    def blanks(catalog):
        return {key: set(re.findall(r"{\w+}", text)) for key, text in catalog.items()}

    assert blanks(ENGLISH) == blanks(CHINESE)


def test_every_code_that_the_server_sends_has_a_sentence():
    for prefix, codes in (
        ("error", get_args(ErrorCode)),
        ("note", get_args(NoteCode)),
        ("problem", class_list_phrases.ENGLISH),
        ("mark", get_args(Mark)),
        ("review", get_args(Mark)),
        ("format", get_args(Format)),
        ("reason", get_args(Reason)),
        ("rule", Rule),
        ("opening", Opening),
        ("openingHint", Opening),
        ("openingName", OPENING_NAMES.values()),
    ):
        assert {f"{prefix}.{code}" for code in codes} <= ENGLISH.keys()


def test_the_protocol_page_explains_every_error_code():
    page = (ROOT / "docs/protocol.md").read_text(encoding="utf-8")
    assert [code for code in get_args(ErrorCode) if f"`{code}`" not in page] == []
