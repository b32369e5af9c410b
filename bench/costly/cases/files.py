"""Game files, coming in and going out."""

import gzip
from typing import get_args

from costly.case import case
from costly.stage import Stage
from wuzi.records import Format


def _record(node: bytes, size: int) -> bytes:
    return b'{"size":15,"nodes":[{},%b]}' % b",".join([node] * (size // (len(node) + 1)))


@case()
async def reading(stage: Stage) -> None:
    wide = b"(;SZ[15]" + (b"(" + b";" * 1000 + b")") * 499 + b")"
    async with stage.measure("a gzip of two games of 499,000 nodes"):
        await stage.call("POST /records", gzip.compress(wide * 2))
    async with stage.measure("a gzip of eight such games"):
        await stage.call("POST /records", gzip.compress(wide * 8), expect="record_too_large too_much_work")
    async with stage.measure("10,000 games"):
        await stage.call("POST /records", b"(;SZ[15];B[hh];W[ii];B[jj];W[aa];B[bb];W[cd])" * 10_000)
    async with stage.measure("a gzip of 1 GB"):
        await stage.call("POST /records", gzip.compress(b"(" * 2**24) * 64, expect="record_too_large")


@case()
async def writing(stage: Stage) -> None:
    route, refused = "POST /records/{format}", "too_much_work invalid_request record_too_large damaged_record"
    async with stage.measure("4 MB of numbers as nodes"):
        await stage.call(route, _record(b"1", 4_000_000), format="sgf", expect=refused)
    async with stage.measure("16 MB of empty nodes"):
        await stage.call(route, _record(b"{}", 16_000_000), format="sgf", expect=refused)
    moves = _record(b'{"parent":0,"color":"black","point":"h8"}', 16_000_000)
    for format in get_args(Format):
        async with stage.measure(f"16 MB of moves, as {format}"):
            await stage.call(route, moves, format=format)
