"""Tells a file's format from its content, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO, NamedTuple

from wuzi.records.decoding import checked_encoding, decode, encoding_of_file
from wuzi.records.errors import RecordError, quoted, record_or_error, too_large
from wuzi.records.formats import c5, links, move_list, piskvork, playok, pos, renjunet, renlib, sgf, yixin
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions, checked_size
from wuzi.records.record import CompactNodes, Note, Record, note
from wuzi.records.results import with_result_from_board
from wuzi.records.size_limits import MAX_BYTES, MAX_ITEMS, MAX_LIBRARY_BYTES, MAX_LIST_BYTES
from wuzi.records.source import chunks
from wuzi.rules import Rule

Games = Iterable[Record | RecordError]
TextReader = Callable[[str, ReadOptions], Games]


class _TextFormat(NamedTuple):
    """`limit` is the most bytes in a file. It is None for a format that holds many games."""

    read: TextReader
    limit: int | None = MAX_LIST_BYTES


# A format's signature must appear within this many characters of the start.
_HEAD_CHARS = 16_384
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_ARCHIVES = b"PK\x03\x04", b"Rar!\x1a", b"7z\xbc\xaf"


def read(
    source: bytes | BinaryIO,
    *,
    size: int | None = None,
    rule: Rule | None = None,
    rows_from_top: bool = False,
    max_bytes: int = MAX_BYTES,
    on_error: Callable[[RecordError], None] | None = None,
    encoding: str | None = None,
    large: bool = True,
) -> Iterator[Record]:
    """The games in a file of any format, gzipped or not, one at a time. A file with none is an error.

    `size` and `rule` answer a file that does not state them, and `rows_from_top` says how a move list counts.
    `encoding` is that of the file's text, whatever the file declares. Without it, a guess gets a note.
    RecordError is raised while iterating. With `on_error`, a game that cannot be read is passed to it and
    the next is read; what is wrong with the file as a whole is still raised.
    Past 500,000 nodes and labels, `nodes` is not a tuple but a sequence that makes each node when it is asked
    for. If `large` is false, such a tree is refused.
    """
    options = ReadOptions(size, rule, rows_from_top, encoding, large)
    for record in read_compact(source, options, max_bytes, on_error):
        is_small = isinstance(record.nodes, CompactNodes) and record.nodes.items <= MAX_ITEMS
        yield replace(record, nodes=tuple(record.nodes)) if is_small else record


def read_compact(
    source: bytes | BinaryIO,
    options: ReadOptions,
    max_bytes: int = MAX_BYTES,
    on_error: Callable[[RecordError], None] | None = None,
) -> Iterator[Record]:
    """As `read`, for a caller that needs no tuples. Making them takes longer than reading a library does."""
    options = options._replace(
        size=None if options.size is None else checked_size(options.size, options.size),
        encoding=checked_encoding(options.encoding) if options.encoding else None,
    )
    number = 0
    for number, game in enumerate(_games(chunks(source, max_bytes), options), 1):
        if isinstance(game, Record):
            yield with_result_from_board(_with_options(game, options))
            continue
        game.game = number if number > 1 else None
        if on_error is None:
            raise game
        on_error(game)
    if not number:
        raise RecordError("unknown_format", phrase("no_game"))


def _games(stream: Iterator[bytes], options: ReadOptions) -> Games:
    first = next(stream, b"")
    stream = chain([first], stream)
    if first.startswith(renlib.SIGNATURE):
        return [renlib.read(_read_all(stream, MAX_LIBRARY_BYTES), options)]
    if pos.is_pos(first):
        return _pos_or_text(first, options)
    if library := renlib.read_without_header(first, options):
        return [library]
    encoding = encoding_of_file(first, options.encoding)
    head = decode(first, encoding.name).lstrip()[:_HEAD_CHARS]
    if renjunet.START.match(head):
        return _noted(renjunet.read(stream, encoding.name, options), encoding.notes)
    if first.startswith(_ARCHIVES):
        raise RecordError("unknown_format", phrase("archive"))
    reader, limit = _text_format(head)
    if reader is move_list.read and _BINARY.search(head or "\0" * len(first.strip())):
        raise RecordError("unknown_format", phrase("unknown_binary"))
    if not head:
        return []
    data = _read_all(stream, limit)
    if len(data) > len(first):
        encoding = encoding_of_file(data, options.encoding)
    return _noted(reader(decode(data, encoding.name), options), encoding.notes)


def _noted(games: Games, notes: tuple[Note, ...]) -> Games:
    for game in games:
        yield replace(game, notes=game.notes + notes) if notes and isinstance(game, Record) else game


def _text_format(head: str) -> _TextFormat:
    if yixin.is_sav(head):
        return _TextFormat(_single_game(yixin.read))
    signatures = {
        piskvork.PSQ_START: _TextFormat(_single_game(piskvork.read_psq)),
        sgf.START: _TextFormat(sgf.read, limit=None),
        c5.START: _TextFormat(c5.read, limit=None),
        playok.START: _TextFormat(playok.read, limit=None),
        links.START: _TextFormat(links.read),
    }
    # The earliest signature decides: a title may come before it, and a name after it may look like anything.
    found = {match.start(): pattern for pattern in signatures if (match := pattern.search(head))}
    # A link counts only if there is no other signature, since it may just say where a record came from.
    records = [at for at, pattern in found.items() if pattern is not links.START]
    if found:
        return signatures[found[min(records or found)]]
    return _TextFormat(_single_game(piskvork.read_rec) if piskvork.is_rec(head) else move_list.read)


def _single_game(read_game: Callable[[str, ReadOptions], Record]) -> TextReader:
    return lambda text, options: [read_game(text, options)]


def _pos_or_text(data: bytes, options: ReadOptions) -> Games:
    """Tell a .pos from a short text whose first byte happens to equal the length of the rest."""
    encoding = encoding_of_file(data, options.encoding)
    text, position = decode(data, encoding.name), record_or_error(pos.read, data)
    if _BINARY.search(text) or not text.strip():
        return [position]
    reader = _text_format(text).read
    try:
        games = list(_noted(reader(text, options), encoding.notes))
    except RecordError as error:
        games = [error]
    is_text = isinstance(games[0], Record) or (reader is not move_list.read and data.isascii())
    return games if is_text or isinstance(position, RecordError) else [position]


def _read_all(stream: Iterator[bytes], limit: int | None) -> bytes:
    data = bytearray()
    for chunk in stream:
        data += chunk
        if limit and len(data) > limit:
            raise too_large(phrase("limit_single", bytes=limit))
    return bytes(data)


def _with_options(record: Record, options: ReadOptions) -> Record:
    notes = list(record.notes)
    if record.foreign_rule:
        notes.append(note("unsupported_rule", phrase("unsupported_rule", text=quoted(record.foreign_rule))))
    if options.size not in (None, record.size):
        notes.append(note("option_ignored", phrase("size_stated", size=record.size)))
    stated = record.rule or record.foreign_rule
    if options.rule and stated and stated != options.rule:
        notes.append(note("option_ignored", phrase("rule_stated")))
    return replace(record, rule=record.rule if stated else options.rule, notes=tuple(notes))
