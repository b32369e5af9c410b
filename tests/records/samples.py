"""One small game in every format, and short ways to read one. Its points are off-center, to show a flip."""

import pytest

from wuzi.records import RecordError, read

MOVES = ["h8", "j11", "c4"]
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"
# Black's sixth stone joins a line of six.
OVERLINE = "h8 a1 i8 a2 j8 a3 l8 a4 m8 c1 k8"

RENLIB_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
TEXTS = {
    "sgf": "(;GM[4]SZ[15]PB[阿黑]PW[Bo]\n;B[hh]\n;W[je]\n;B[cl])\n",
    "psq": "Piskvorky 15x15, 0:0, 0\n8,8,0\n10,5,1200\n3,12,7\n阿黑\nBo\n0\n",
    "rec": "阿黑\nBo\n7,7,0\n9,4,1200\n2,11,7\n0\n",
    "sav": "15\n15\n3\n7 7\n4 9\n11 2\n",
    "c5": "{[C5][阿黑][Bo][未知结果][2031.05.04 杭州][校赛];\nB(H,8);W(J,11);B(C,4)}\n",
    "playok": '[Black "阿黑"]\n[White "Bo"]\n[GameType "61,15"]\n\n1. h8 j11\n2. c4\n',
    "renjunet": """<?xml version="1.0"?>
<database>
<players><player id="1" name="阿黑"/><player id="2" name="Bo"/></players>
<games><game id="1" black="1" white="2"><move>h8 j11 c4</move></game></games>
</database>
""",
    "moves": "1. h8 j11\n2. c4\n",
    "link": "https://wuzi.example/analysis?moves=h8j11c4\n",
}
FILES = {name: text.encode() for name, text in TEXTS.items()} | {
    "pos": bytes([3, 112, 69, 167]),
    "lib": RENLIB_HEADER + bytes([0x78, 0, 0x4A, 0, 0xB3, 0x40]),
}


def games(source, **options):
    return list(read(source.encode() if isinstance(source, str) else source, **options))


def game(source, **options):
    (record,) = games(source, **options)
    return record


def codes(record):
    return [note.code for note in record.notes]


def refusal(source, **options):
    """The error's code, line and move."""
    with pytest.raises(RecordError) as caught:
        games(source, **options)
    return caught.value.code, caught.value.line, caught.value.move
