"""What is written reads back the same, and a mangled file gives a sound game or a clear error."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.records.samples import FILES, RENLIB_HEADER, game, games
from wuzi.records import FORMATS, Choice, Label, Node, Record, RecordError, check, write
from wuzi.rules import Color, Opening, Point, Rule, TimeControl

PIECES = [*"[]()\\;:{}<>&\"',#%-08ab五乚é😀", "\\]", "(;B[aa])", "12ms", "pass", "1-0"]
RICH_FILES = FILES | {
    "tree": b"(;SZ[9]RU[4]RE[B+R]TM[60]AB[aa:bb]PL[W]C[a\\]];W[cc]BL[1.5]WL[2]LB[dd:x]WZCHOICE[1:ee ff]"
    b"(;B[dd]5A[ee];AE[aa]AW[dd])(;B[]))(;B[aa])",
    "referee": b"Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,5\n9,9,1\na\nb\n-1\n1,Renju\n",
    "library": RENLIB_HEADER + bytes.fromhex("0000 7880 6989 0001 6100 6200 4a40 6840 1140"),
    "swap": b'[Black "a"]\n[GameType "61,15"]\n\n1. h8 i9 2. j7 black 3. g9 k6 1-0',
    "typed": "Title 19x19\nMoves: 1. h8 {fine} 2. (I,9) 3. pass # Renju\n黑胜".encode(),
    "position": b"/analysis?size=15&rule=renju&black=h8h9&white=i9&first=white&moves=a1passj10",
}


texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
rules = st.sampled_from([None, *Rule])
clocks = st.none() | st.tuples(st.integers(0, 10**7), st.sampled_from([0, 10, 1000, 60_000]))


def distinct_points(size, least, most):
    board = [Point(x, y) for x in range(size) for y in range(size)]
    return st.lists(st.sampled_from(board), min_size=least, max_size=most, unique=True)


@st.composite
def trees(draw, size):
    stones, pairs = draw(distinct_points(size, 4, 4)), distinct_points(size, 2, 2)
    nodes = [Node(black=tuple(stones[:2]), white=tuple(stones[2:]), comment=draw(texts))]
    path = [(0, set(stones))]
    for index in range(1, draw(st.integers(0, 24))):
        if draw(st.booleans()):
            del path[draw(st.integers(1, len(path))) :]
        parent, taken = path[-1]
        point, extra = draw(pairs)
        cleared = (extra,) * draw(st.booleans())
        choices = [Choice(0, count=3), Choice(1, Color.BLACK), Choice(1, points=(point, extra))]
        node = Node(
            parent=parent,
            color=draw(st.sampled_from(Color)),
            point=None if point in taken else point,
            cleared=cleared,
            white=cleared,
            to_move=draw(st.sampled_from([None, *Color])),
            comment=draw(texts),
            labels=(Label(extra, f"a{draw(texts)}"),) if draw(st.booleans()) else (),
            choices=(choices[draw(st.integers(0, 2))],) * draw(st.integers(0, 2)),
            spent=draw(st.sampled_from([None, 0, 1234])),
            clocks=draw(clocks),
        )
        nodes.append(node)
        path.append((index, taken | {point, *cleared}))
    return tuple(nodes)


@st.composite
def whole_records(draw):
    size = draw(st.integers(5, 22))
    return Record(
        size=size,
        rule=draw(rules),
        opening=draw(st.sampled_from(Opening)),
        fouls=draw(st.sampled_from(["refuse", "lose", "claim"])),
        clock=draw(st.sampled_from([None, TimeControl(90), TimeControl(1, 180)])),
        rated=draw(st.booleans()),
        black=draw(texts) + draw(st.sampled_from("a \r\n\t")),
        white=draw(texts),
        black_seat=draw(st.integers(0, 1)),
        event=draw(texts),
        date=draw(texts),
        winner=draw(st.sampled_from([None, "black", "white", "draw"])),
        reason=draw(st.sampled_from(["timeout", "left", "abandoned"])),
        final_clocks=draw(clocks),
        nodes=draw(trees(size)),
    )


@settings(max_examples=100)
@given(whole_records())
def test_sgf_keeps_everything(record):
    assert game(write(record, "sgf")) == record


@pytest.mark.parametrize("format", ["psq", "c5", "moves"])
@settings(max_examples=60)
@given(data=st.data(), rule=rules, black=texts, white=texts)
def test_a_plain_game_keeps_its_board_and_its_moves_and_gets_no_new_winner(format, data, rule, black, white):
    size = 15 if format == "c5" else data.draw(st.integers(5, 22))
    # A small corner makes fives and overlines likely. The length comes first, or most games would be short.
    corner = min(size, 7)
    length = data.draw(st.integers(1, corner**2))
    moves = data.draw(distinct_points(corner, length, length))
    record = game(" ".join(map(str, moves)), size=size, rule=rule)
    try:
        again = game(write(replace(record, black=black, white=white), format))
    except RecordError as error:
        assert (format, error.code) == ("c5", "cannot_write")  # noqa: PT017
    else:
        assert (again.size, again.moves, again.winner) == (size, record.moves, record.winner)


def mangled(chance, data):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 1, 1, 2, 8, 500])
        insertions = [
            b"",
            chance.randbytes(1),
            chance.choice(PIECES).encode(),
            data[start:end] * 2,
            b"9" * 5000,
        ]
        data[start:end] = chance.choices(insertions, weights=[5, 5, 5, 5, 1])[0]
    return bytes(data)


@pytest.mark.parametrize("name", RICH_FILES)
def test_a_mangled_file_gives_a_sound_game_or_an_error(name):
    chance = random.Random(name)
    assert games(RICH_FILES[name])
    for _ in range(150):
        holds_up(mangled(chance, RICH_FILES[name]))


def holds_up(data):
    try:
        records = games(data)
    except RecordError as error:
        assert str(error).isprintable(), data  # noqa: PT017
        return
    for record in records:
        check(record)
        record.setup().board(record.size)
        assert replace(game(write(record, "sgf")), notes=()) == replace(record, notes=()), data
        for format in FORMATS.keys() - {"sgf", "svg"}:
            try:
                written = write(record, format)
            except RecordError:
                continue
            again = game(written)
            assert (again.size, again.moves) == (record.size, record.moves), data
