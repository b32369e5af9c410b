"""What is said about a file also comes as keys and values, which the clients translate."""

import pickle
import re

import pytest

from tests.support.machine import ROOT
from tests.support.texts import CHINESE
from wuzi.records import Phrase, RecordError, class_list_phrases, read
from wuzi.records.phrases import ENGLISH, in_english


def test_every_phrase_exists_and_is_translated_with_its_values():
    folder = ROOT / "server/wuzi"
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.py") if path.name != "phrases.py")
    assert set(re.findall(r'phrase\(\s*"(\w+)"', source)) <= {*ENGLISH, "place"}
    for key, sentence in ENGLISH.items():
        assert f'"{key}"' in source, f"{key} is never said"
        # The XML parser's reason is English, so its number stands in for it.
        blanks = {"number" if name == "reason" else name for name in re.findall(r"\{(\w+)", sentence)}
        assert set(re.findall(r"\{(\w+)", CHINESE[f"phrase.{key}"])) == blanks, key


def test_an_error_gives_its_place_cause_and_advice_also_from_another_process():
    with pytest.raises(RecordError) as caught:
        list(read(b"h8 i9\nt19"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.phrases == (
        Phrase("place", {"line": 2, "move": 3}),
        Phrase("off_board", {"point": "t19", "size": 15}),
        Phrase("give_size", {}),
    )
    assert in_english(error.phrases) == str(error)


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (b"", "no_game"),
        (b"PK\x03\x04....", "archive"),
        (b"\x1f\x8b\x08\0\0\0", "bad_gzip"),
        (b"h8 i9 h8 j10", "occupied"),
        (b"(;SZ[15]AB[hh]AW[hh])", "set_up_on_stone"),
    ],
)
def test_errors_that_all_formats_share_are_phrases_too(content, key):
    with pytest.raises(RecordError) as caught:
        list(read(content))
    assert caught.value.phrases[-1].key == key


def test_a_note_gives_its_values():
    (record,) = read(b"h8 i9")
    assert [note.phrases for note in record.notes] == [(Phrase("size_assumed", {"size": 15}),)]


def test_no_sentence_about_class_lists_hides_one_about_records():
    assert not ENGLISH.keys() & class_list_phrases.ENGLISH.keys()
