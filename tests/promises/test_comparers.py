"""Each check finds the break that it is for, and lets harmless growth by."""

from dataclasses import dataclass
from enum import StrEnum
from types import ModuleType
from typing import Literal, NamedTuple

import pytest

from tests.promises.releases import FOLDER, Release, differences, migration_hashes
from tests.promises.surfaces import commands, operating, protocol, python

FIRST = Release(FOLDER / "0.1.0")
GONE = object()
TEXT, NULL = {"type": "string"}, {"type": "null"}


def changed(name, edits):
    """The first release's description with values put at paths like `a|b`. A last part of `+` appends."""
    description = FIRST.read(name)
    for path, value in edits.items():
        *parents, last = (
            int(part) if part.isdigit() and "responses" not in path else part for part in path.split("|")
        )
        parent = description
        for part in parents:
            parent = parent[part]
        if value is GONE:
            del parent[last]
        elif last == "+":
            parent.append(value)
        else:
            parent[last] = value
    return description


def assert_finds(expected, problems):
    problems = list(problems)
    if expected is None:
        assert problems == []
    else:
        assert any(expected in problem for problem in problems), problems


def tagged(tag, value):
    return {"type": "object", "properties": {tag: {"const": value, "type": "string"}}, "required": [tag]}


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"$defs|Rule|enum|+": "caro"}, 'settings.rule may now be "caro"'),
        ({"$defs|Result|properties|reason|enum|+": "forfeit"}, 'result.reason may now be "forfeit"'),
        ({"$defs|StudyStopped|properties|code|enum|+": "no_credit"}, 'code may now be "no_credit"'),
        ({"$defs|GameEvent|properties|event|oneOf|+": tagged("kind", "paused")}, 'may now be "paused"'),
        ({"$defs|GameEvent|properties|event|oneOf|1": GONE}, "event[moved] is gone"),
        ({"$defs|ChatLine|properties|name": {"anyOf": [TEXT, NULL]}}, "line.name may now be null"),
        ({"$defs|ChatLine|properties|at": {"type": "number"}}, "line.at may now be any number"),
        ({"$defs|ChatLine|properties|text": GONE}, "lines[].text is gone"),
        ({"$defs|ChatLine|required": []}, "line.name may now be left out"),
        ({"$defs|HintOk|properties|point": GONE}, "message[ok].point is gone"),
        ({"$defs|GameView|properties|can_undo|maxItems": 3}, "can_undo had the maxItems 2 and now has 3"),
        ({"$defs|GameView|properties|can_undo|prefixItems|1": TEXT}, "can_undo[] may now be any string"),
        ({"$defs|ChatSaid|properties|type|const": "said"}, "message[chat] is gone"),
        ({"$defs|BareRequest|properties|type|enum|0": GONE}, 'request no longer takes "ping"'),
        ({"$defs|SeekRequest|required|+": "club"}, "request[seek].club is now required"),
        ({"$defs|SeekRequest|properties|bots": GONE}, "request[seek].bots is gone"),
        ({"$defs|SeekRequest|properties|bots|default": True}, "the default of request[seek].bots was false"),
        ({"$defs|SeekRequest|properties|seat|anyOf|1": GONE}, "seat no longer takes null"),
        ({"$defs|AnalyzeRequest|properties|lines|maximum": 4}, "lines had the maximum 5 and now has 4"),
        ({"$defs|ChatRequest|properties|text|pattern": "^a"}, "text had the pattern None and now has ^a"),
        ({"$defs|ChatRequest|additionalProperties": False}, "request[chat] now refuses fields"),
        ({"$defs|Node|properties|comment": GONE}, "record.nodes[].comment is gone"),
        ({"message|anyOf|+": tagged("type", "round_started")}, None),
        ({"request|oneOf|+": tagged("type", "join")}, None),
        ({"$defs|ChatLine|properties|color": TEXT, "$defs|ChatLine|required|+": "color"}, None),
        ({"$defs|SeekRequest|properties|club": TEXT}, None),
        ({"$defs|AnalyzeRequest|properties|lines|maximum": 9}, None),
        ({"$defs|StudyStopped|properties|code|enum": ["unavailable"]}, None),
    ],
)
def test_messages(edits, expected):
    assert_finds(expected, protocol.broken_messages(FIRST.read("messages"), changed("messages", edits)))


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"routes|PUT /api/v1/me/blocks/{name}": GONE}, "PUT /api/v1/me/blocks/{name} is gone"),
        ({"routes|GET /api/v1/games|request|properties|rated": GONE}, "request.rated is gone"),
        ({"routes|GET /api/v1/games|request|required|+": "player"}, "request.player is now required"),
        ({"routes|POST /api/v1/guests|request|required|+": "body"}, "request.body is now required"),
        ({"routes|POST /api/v1/guests|responses|201": GONE}, "no longer answers with 201"),
        ({"$defs|Credentials|required|+": "email"}, "request.body.email is now required"),
        (
            {"$defs|Rule|enum|+": "caro"},
            'a key of GET /api/v1/users/{name}: response.ratings may now be "caro"',
        ),
        ({"$defs|Rule|enum|0": GONE}, 'request.path part 1 no longer takes "freestyle"'),
        ({"$defs|RatingView|properties|games": GONE}, "response.ratings.*.games is gone"),
        ({"$defs|ErrorDetail|properties|retry_after": GONE}, "response.error.retry_after is gone"),
        ({"routes|GET /api/v1/catalog": {}, "routes|GET /api/v1/games|request|properties|club": TEXT}, None),
    ],
)
def test_routes(edits, expected):
    assert_finds(expected, protocol.broken_routes(FIRST.read("routes"), changed("routes", edits)))


def test_a_plain_error_may_have_a_new_code():
    assert protocol.messages()["$defs"]["ErrorReply"]["properties"]["code"] == TEXT
    assert FIRST.read("routes")["$defs"]["ErrorDetail"]["properties"]["code"] == TEXT


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({"wuzi db check": GONE}, "wuzi db check is gone"),
        ({"wuzi serve|properties|--no-computer": GONE}, "wuzi serve --no-computer is gone"),
        ({"pbrain-wuzi|properties|--ponder": GONE}, "pbrain-wuzi --ponder is gone"),
        ({"wuzi-desktop|properties|argument 1": GONE}, "wuzi-desktop argument 1 is gone"),
        ({"wuzi-bot|properties|WUZI_TOKEN": GONE}, "wuzi-bot WUZI_TOKEN is gone"),
        ({"wuzi-bot|properties|--rule|anyOf|0|enum|0": GONE}, '--rule no longer takes "freestyle"'),
        ({"wuzi-bot|properties|--size": {"type": "integer"}}, "--size no longer takes any array"),
        ({"wuzi-bot|properties|--min-time|minimum": 1}, "--min-time had the minimum 0 and now has 1"),
        ({"wuzi serve|required|+": "--port"}, "wuzi serve --port is now required"),
        ({"wuzi puzzles": {}, "wuzi serve|properties|--name": TEXT}, None),
    ],
)
def test_commands(edits, expected):
    assert_finds(expected, commands.broken_commands(FIRST.read("commands"), changed("commands", edits)))


def test_variables():
    released = {"WUZI_PORT": ["1", "65536"], "WUZI_COLOR": ["1"], "WUZI_TEMP_DIR": [], "WUZI_CACHE_DIR": []}
    assert list(operating.broken_variables(released)) == [
        "WUZI_PORT=65536 is now refused",
        "WUZI_COLOR is no longer read",
        "WUZI_TEMP_DIR is no longer read",
    ]


def test_game_settings():
    refused, allowed = protocol.broken_game_settings({'{"size": 4}': True, '{"size": 19}': False, "{}": True})
    assert refused == '{"size": 4} is now refused'
    assert allowed.startswith('{"size": 19} is now allowed')


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        ({"moves": ["h8"], "rated": False, "new": 1}, None),
        ({"moves": ["h8"]}, "game.rated is gone"),
        ({"moves": ["h8"], "rated": 0}, "game.rated was false and is now 0"),
        ({"moves": ["h9"], "rated": False}, 'game.moves[0] was "h8" and is now "h9"'),
        ({"moves": ["h8", "h9"], "rated": False}, "game.moves had 1 items and now has 2"),
        ({"moves": None, "rated": False}, 'game.moves was ["h8"] and is now null'),
    ],
)
def test_answers(current, expected):
    assert_finds(expected, differences({"moves": ["h8"], "rated": False}, current, "game"))


def test_a_migration_changes_with_its_text_but_not_with_its_line_ends(tmp_path):
    (tmp_path / "migrations/versions").mkdir(parents=True)
    hashes = []
    for text in b"a = 1\n", b"a = 1\r\n", b"a = 2\n":
        (tmp_path / "migrations/versions/0001.py").write_bytes(text)
        hashes.append(migration_hashes(tmp_path))
    assert hashes[0] == hashes[1] != hashes[2]


def test_a_failure_says_what_broke_and_what_to_do():
    FIRST.check([], "Put it back.")
    with pytest.raises(pytest.fail.Exception, match=r"Wuzi 0\.1\.0:\n  - x is gone\nPut it back\."):
        FIRST.check(["x is gone", "x is gone"], "Put it back.")


LIBRARY = """
Reason = Literal["five", "foul"]

class Color(StrEnum):
    BLACK = "black"

class Ply(NamedTuple):
    seat: int

@dataclass
class Game:
    last: Ply
    size: int = 15

class Refusal(ValueError):
    def __init__(self, code):
        self.code = code

    async def retry(self, *points, wait=1): ...

def play(game, point, lag=0): ...
"""


def described(source):
    library = ModuleType(__name__)
    vars(library).update(dataclass=dataclass, StrEnum=StrEnum, Literal=Literal, NamedTuple=NamedTuple)
    exec(source, vars(library))
    library.__all__ = [
        name for name in ("Reason", "Color", "Game", "Refusal", "play") if name in vars(library)
    ]
    return python.python_names([library])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("def play", "def move", "play is gone"),
        (', "foul"', "", "Reason no longer has the value 'foul'"),
        ('"black"', '"b"', "Color.BLACK no longer has the value 'black'"),
        ("size: int", "lines: int", "Game.size is gone"),
        ("self.code", "self._code", "Refusal.code is gone"),
        ("seat: int", "side: int", "Game.last -> Ply.seat is gone"),
        ("seat: int", "seat: int\n    at: int = 0", "Ply no longer unpacks to 1 values"),
        ("(ValueError)", "(Exception)", "Refusal is no longer a ValueError"),
        ("async def", "def", "retry is no longer of the kind coroutine"),
        ("*points,", "*,", "retry() no longer takes *args"),
        ("game, point", "point, game", "play() no longer takes game as argument 1"),
        ("game, point", "game, where", "play() no longer takes point"),
        ("point, lag", "point, *, lag", "play() no longer takes lag"),
        ("lag=0", "lag", "play() now requires lag"),
        ("lag=0", "lag=0, *, now", "play() now requires now"),
        ("lag=0", "lag=9", "play() had lag=0 and now has lag=9"),
        ("    size: int", "    rule: str = ''\n    size: int", "Game() no longer takes size as argument 2"),
        ("lag=0", "lag=0, now=None", None),
        ("Ply", "Move", None),
        ("seat: int", "side: int\n    seat = property(lambda ply: ply.side)", None),
        ('"foul"', '"foul", "left"', None),
    ],
)
def test_python_names(old, new, expected):
    assert old in LIBRARY
    assert_finds(
        expected, python.broken_python_names(described(LIBRARY), described(LIBRARY.replace(old, new)))
    )


def test_a_new_abstract_method_breaks_released_players():
    current = changed("python", {"classes|wuzi.players.player.Player|abstract|+": "ponder"})
    assert_finds("Player.ponder is now abstract", python.broken_python_names(FIRST.read("python"), current))
