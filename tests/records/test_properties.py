"""Seeded: what is written reads back the same, and a mangled file gives a sound game or a clear error."""

import random
from dataclasses import replace

import pytest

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


def text(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(6)))


def clocks(chance):
    return chance.choice([None, (chance.randrange(10**7), chance.choice([0, 10, 1000, 60_000]))])


def every_point(size):
    return [Point(x, y) for x in range(size) for y in range(size)]


def random_tree(chance, size):
    board = every_point(size)
    stones = chance.sample(board, 4)
    nodes = [Node(black=tuple(stones[:2]), white=tuple(stones[2:]), comment=text(chance))]
    path = [(0, set(stones))]
    for index in range(1, chance.randrange(25)):
        if chance.random() < 0.3:
            del path[chance.randint(1, len(path)) :]
        parent, taken = path[-1]
        point, extra = chance.sample(board, 2)
        cleared = (extra,) if chance.random() < 0.2 else ()
        choice = chance.choice([Choice(0, count=3), Choice(1, Color.BLACK), Choice(1, points=(point, extra))])
        node = Node(
            parent=parent,
            color=chance.choice(list(Color)),
            point=None if point in taken else point,
            cleared=cleared,
            white=cleared,
            to_move=chance.choice([None, None, *Color]),
            comment=text(chance),
            labels=(Label(extra, f"a{text(chance)}"),) * chance.randrange(2),
            choices=(choice,) * chance.randrange(3),
            spent=chance.choice([None, 0, 1234]),
            clocks=clocks(chance),
        )
        nodes.append(node)
        path.append((index, taken | {point, *cleared}))
    return tuple(nodes)


def test_sgf_keeps_everything():
    chance = random.Random(1)
    for _ in range(100):
        size = chance.randint(5, 22)
        record = Record(
            size=size,
            rule=chance.choice([None, *Rule]),
            opening=chance.choice(list(Opening)),
            fouls=chance.choice(["refuse", "lose", "claim"]),
            clock=chance.choice([None, TimeControl(90), TimeControl(1, 180)]),
            rated=chance.random() < 0.5,
            black=text(chance) + chance.choice("\r\n\t a"),
            white=text(chance),
            black_seat=chance.randrange(2),
            event=text(chance),
            date=text(chance),
            winner=chance.choice([None, "black", "white", "draw"]),
            reason=chance.choice(["timeout", "left", "abandoned"]),
            final_clocks=clocks(chance),
            nodes=random_tree(chance, size),
        )
        assert game(write(record, "sgf")) == record


@pytest.mark.parametrize("format", ["psq", "c5", "moves"])
def test_a_plain_game_keeps_its_board_and_its_moves_and_gets_no_new_winner(format):
    chance = random.Random(format)
    for _ in range(60):
        size = 15 if format == "c5" else chance.randint(5, 22)
        # A small corner makes fives and overlines likely.
        corner = every_point(min(size, 7))
        moves = " ".join(map(str, chance.sample(corner, chance.randint(1, len(corner)))))
        record = game(moves, size=size, rule=chance.choice([None, *Rule]))
        try:
            again = game(write(replace(record, black=text(chance), white=text(chance)), format))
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
