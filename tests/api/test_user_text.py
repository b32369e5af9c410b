import unicodedata

import pytest

from wuzi.services.accounts.user_text import tidy

REAL = {
    "family": "👨\u200d👩\u200d👧\u200d👦",
    "rainbow flag": "🏳\ufe0f\u200d🌈",
    "skin tone": "👍🏽",
    "keycap": "5\ufe0f\u20e3",
    "Scotland": "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f"),
    "an emoji newer than Python": "\U0001faea",
    "a variant of a Chinese character": "葛\U000e0100",
    "Persian": "می\u200cخواهم",
    "Hebrew with points and a direction mark": "בְּרֵאשִׁ֖ית\u200f!",
    "Vietnamese": unicodedata.normalize("NFD", "Cờ ca-rô rất tuyệt"),
    "Greek": unicodedata.normalize("NFD", "ᾅδης"),
    "Thai": "น้ำผึ้ง\u200bที่นี่",
    "Tibetan": "བསྒྲུབས་\u0f67\u0f90\u0fb5\u0fa8\u0fb3\u0fba\u0fbc\u0fbb\u0f82",
    "Burmese": "ကျွန်ုပ်တို့",
    "Hindi": "क्\u200dष हिन्दी",
    "a face": "( ͡° ͜ʖ ͡°)",
}


@pytest.mark.parametrize("text", REAL.values(), ids=REAL)
def test_real_text_stays_whole(text):
    assert tidy(text) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("gg \u202eylotot\u202c \u2067", "gg ylotot"),
        ("e" + "".join(map(chr, range(0x300, 0x370))), "e\u0300\u0301\u0302\u0303"),
        ("ก" + "\u0e49" * 200, "ก\u0e49\u0e49"),
        ("e" + "\u0301\u200d" * 100, "e\u0301\u200d\u0301\u200d"),
        ("e" + "\u0301\u202e" * 100, "e\u0301\u0301"),
        ("ཀ" + "".join(map(chr, range(0xF99, 0xFBD))), "ཀ" + "".join(map(chr, range(0xF99, 0xFA3)))),
    ],
    ids=["direction", "accents", "one mark", "between joiners", "between overrides", "a tall stack"],
)
def test_what_would_turn_round_or_cover_other_text_is_dropped(text, shown):
    assert tidy(text) == shown


@pytest.mark.parametrize("text", ["\u200b", "\u200d \u2060\xad", "\u3164", "\u2800", "\ufe0f", "\U000e0041"])
def test_text_that_shows_nothing_is_empty(text):
    assert tidy(text) == ""


async def test_chat_and_announcements_are_tidied_and_so_are_lines_stored_earlier(site):
    match = await site.match()
    assert await match.black.error("chat", game=match.id, text="\u200b\u200b") == "invalid_chat"
    await match.white.ok("watch_chat", game=match.id)
    for text in "\u202egg", "old", "blank", REAL["family"]:
        await match.black.ok("chat", game=match.id, text=text)
    assert (await match.white.until("chat"))["line"]["text"] == "gg"
    await site.sql(
        "UPDATE chat_lines SET text = '\u202eold' WHERE text = 'old';"
        "UPDATE chat_lines SET text = '\u200b' WHERE text = 'blank';"
        "INSERT INTO announcements (text) VALUES ('Back \u202eat\nnoon')"
    )
    lines = (await match.white.ok("watch_chat", game=match.id))["lines"]
    assert [line["text"] for line in lines] == ["gg", "old", REAL["family"]]
    await site.time.advance(2000)
    assert (await match.white.until("announcement"))["text"] == "Back at\nnoon"
