"""How long records take to open, and that the time grows linearly. docs/records.md holds the figures."""

import gzip
import random
import time
from collections.abc import Callable, Iterator
from itertools import islice

import typer

from wuzi.records import RecordError, read

SIZE = 15
POINTS = [(x, y) for x in range(SIZE) for y in range(SIZE)]
LINE_LENGTH = 8


def _lines() -> Iterator[list[tuple[int, int]]]:
    chance = random.Random(0)
    while True:
        yield chance.sample(POINTS, LINE_LENGTH)


def _repeated(part: Callable[[list[tuple[int, int]]], bytes], length: int) -> bytes:
    count = length // len(part(next(_lines())))
    return b"".join(map(part, islice(_lines(), count)))


def _sgf_line(points: list[tuple[int, int]], after_move: str = "") -> bytes:
    moves = (f";{'BW'[at % 2]}[{chr(97 + x)}{chr(97 + y)}]{after_move}" for at, (x, y) in enumerate(points))
    return f"({''.join(moves)})".encode()


def bare_sgf(length: int) -> bytes:
    return b"(;SZ[15]" + _repeated(_sgf_line, length) + b")"


def annotated_sgf(length: int) -> bytes:
    return b"(;SZ[15]" + _repeated(lambda line: _sgf_line(line, "LB[aa:A]LB[bb:B]\n  "), length) + b")"


def renlib(length: int) -> bytes:
    def branch(points: list[tuple[int, int]]) -> bytes:
        flags = [0x80, *[0] * (LINE_LENGTH - 2), 0x40]
        return b"".join(bytes([16 * y + x + 1, flag]) for (x, y), flag in zip(points, flags, strict=True))

    return b"\xffRenLib\xff\x03" + b"\xff" * 11 + _repeated(branch, length) + b"\x78\x40"


def renjunet(length: int) -> bytes:
    chance = random.Random(0)
    games = (
        " ".join(f"{chr(97 + x)}{y + 1}" for x, y in chance.sample(POINTS, 50)) for _ in range(length // 210)
    )
    rows = "".join(f'<game bresult="1"><move>{moves}</move></game>\n' for moves in games)
    return gzip.compress(f"<database><games>{rows}</games></database>".encode())


def _open(data: bytes) -> tuple[float, str]:
    started = time.process_time()
    try:
        outcome = f"{sum(len(record.nodes) for record in read(data, large=False)):,} nodes"
    except RecordError as error:
        outcome = error.code
    return time.process_time() - started, outcome


def main(kilobytes: int = 600, runs: int = 3) -> None:
    """Open files of a quarter, half and all of that size, then files past the limits. Times are CPU time."""
    for make in bare_sgf, annotated_sgf, renlib, renjunet:
        for size in kilobytes // 4, kilobytes // 2, kilobytes:
            data = make(size * 1000)
            seconds, outcome = min(_open(data) for _ in range(runs))
            print(f"{make.__name__:14} {size:5} KB {seconds:6.2f} s  {outcome}")
    for name, data in {
        "nesting": b"(;" * 5_000_000,
        "nodes": b"(;" + b"(;B[aa])" * 1_000_000,
        "entities": b'<!DOCTYPE database [<!ENTITY a "a">]><database/>',
        "gzip": gzip.compress(b"(;C[") + gzip.compress(b"a" * 10_000_000) * 100,
    }.items():
        seconds, outcome = _open(data)
        print(f"too much {name:14} {seconds:6.2f} s  {outcome}")


if __name__ == "__main__":
    typer.run(main)
