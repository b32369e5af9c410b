"""The part of importing and exporting that runs in a worker process."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, starmap

from wuzi.protocol.conversions import rejecting
from wuzi.protocol.errors import Rejection
from wuzi.protocol.studies import MAX_CHAPTERS, MAX_NAME
from wuzi.records import Property, Record
from wuzi.records.packing import pack
from wuzi.records.pages import Contents, Linked, NodePage, Packed
from wuzi.records.progress import Progress, part_of, unwatched
from wuzi.records.read_options import ReadOptions
from wuzi.records.reading import read_compact
from wuzi.records.unpacking import unpack
from wuzi.records.writing import write_in_parts
from wuzi.services.accounts.user_text import tidy
from wuzi.store.studies.nodes import read_linked

# SGF's property for a game's name, and Wuzi's for its study's name and description.
_NAME, _STUDY = "GN", "WZSTUDY"
_PIECE_CHARS = 1 << 16


def file_to_trees(
    chunks: Sequence[bytes], options: ReadOptions, max_bytes: int, progress: Progress = unwatched
) -> list[tuple[str, Packed]]:
    """Each game of a file, with the name that the file gives it, if any."""
    options = options._replace(progress=part_of(progress, 0, 0.5))
    with rejecting():
        games = list(islice(read_compact(b"".join(chunks), options, max_bytes), MAX_CHAPTERS + 1))
        if len(games) > MAX_CHAPTERS:
            raise Rejection(
                "too_many_chapters", f"A study may have {MAX_CHAPTERS} chapters, and the file has more games."
            )
        trees, share = list[tuple[str, Packed]](), 0.5 / len(games)
        for number, game in enumerate(games):
            start = 0.5 + number * share
            trees.append((_name_of(game), pack(game, part_of(progress, start, start + share))))
        return trees


def chapter_to_sgf(
    name: str, study: tuple[str, ...], heading: Record, pages: Sequence[bytes], rows: Mapping[int, str]
) -> list[bytes]:
    """The text in pieces, each compressed: a library's is many times larger than its pages."""
    edits, contents = {id: read_linked(row) for id, row in rows.items()}, Contents.read(pages[0])
    root, children = edits.get(0) or NodePage(pages[1], contents.ids_on(1), contents.size).node(0)
    added = {_STUDY: study} if study else {}
    # The file's own wording stays, unless the chapter has been renamed since.
    if _stated_name(root.properties) != name:
        added[_NAME] = (name,)
    others = (each for each in root.properties if each.name not in added)
    edits[0] = Linked(replace(root, properties=(*starmap(Property, added.items()), *others)), children)
    with rejecting():
        return [
            zlib.compress(text[start : start + _PIECE_CHARS].encode(), 1)
            for text in write_in_parts(unpack(heading, pages, edits), "sgf")
            for start in range(0, len(text), _PIECE_CHARS)
        ]


def _name_of(game: Record) -> str:
    players = " – ".join(filter(None, (game.black, game.white)))
    return _stated_name(game.nodes[0].properties) or players[:MAX_NAME]


def _stated_name(properties: Sequence[Property]) -> str:
    return next((tidy(each.values[0][:MAX_NAME]) for each in properties if each.name == _NAME), "")
