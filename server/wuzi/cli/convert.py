"""`wuzi convert`, and the way in which every command opens a record."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, NoReturn, cast

from typer import Argument, Exit, Option

from wuzi.cli.meter import Meter
from wuzi.records import FORMATS, Format, Note, Record, RecordError
from wuzi.records.read_options import ReadOptions
from wuzi.records.reading import read_compact
from wuzi.records.writing import write_in_parts
from wuzi.rules import Rule
from wuzi.rules.settings import MAX_SIZE, MIN_SIZE

SizeOption = Annotated[
    int | None,
    Option(min=MIN_SIZE, max=MAX_SIZE, help="The board's size, for a file that does not state it."),
]
RuleOption = Annotated[Rule | None, Option(help="The rule, for a file that does not state it.")]
RowsOption = Annotated[
    bool, Option("--rows-from-top", help="In a move list, a1 is the top left, as c-gomoku-cli writes it.")
]
EncodingOption = Annotated[
    str | None,
    Option(help="The text's encoding, such as gbk, big5 or cp1251.", show_default="the file's, or a guess"),
]
GameOption = Annotated[int | None, Option(min=1, help="Take only this game of each file, counting from 1.")]


class Target(StrEnum):
    JSON = "json"
    SGF = "sgf"
    PSQ = "psq"
    C5 = "c5"
    MOVES = "moves"
    SVG = "svg"


def convert(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Records in any format. - is standard input.")
    ],
    to: Annotated[
        Target | None,
        Option(
            case_sensitive=False, help="The format to write.", show_default="by --output's suffix, or json"
        ),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A new file to write.", show_default="standard output")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the output file if it exists.")] = False,
    size: SizeOption = None,
    rule: RuleOption = None,
    rows_from_top: RowsOption = False,
    game: GameOption = None,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Report and skip the games that cannot be read or written.")
    ] = False,
    encoding: EncodingOption = None,
) -> None:
    """Convert game records: SGF, .psq, .rec, .lib, .pos, .sav, RenjuNet, PlayOK, C5, moves or links."""
    target = to or _target_for(output)
    if output and not force and os.path.lexists(output):
        _fail(f"{output} exists. Add --force to replace it.")
    skipped = 0

    def failed(message: str) -> None:
        nonlocal skipped
        if not keep_going:
            _fail(message)
        say(message)
        skipped += 1

    games = (
        (path, record)
        for path in files
        for record in open_records(
            path,
            size=size,
            rule=rule,
            rows_from_top=rows_from_top,
            game=game,
            encoding=encoding,
            failed=failed,
        )
    )
    texts = _texts(
        games, target, failed, is_on_screen=not output and bool(sys.stdout and sys.stdout.isatty())
    )
    if output:
        _save(texts, output)
    else:
        _print(texts)
    if skipped:
        raise Exit(1)


def say(message: str) -> None:
    shown = (char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print("wuzi:", "".join(shown), file=sys.stderr)


def _fail(message: str) -> NoReturn:
    say(message)
    sys.exit(1)


def open_records(
    path: str,
    *,
    size: int | None = None,
    rule: Rule | None = None,
    rows_from_top: bool = False,
    game: int | None = None,
    encoding: str | None = None,
    failed: Callable[[str], None] = _fail,
) -> Iterator[Record]:
    """The games in a file, or in standard input for `-`, or only the one numbered `game`.

    Notes go to standard error. So does a failure, which ends the command unless `failed` does otherwise.
    """
    name, number, told = _name_of(path), 0, set[Note]()

    meter = Meter("Reading")

    def on_error(error: RecordError) -> None:
        nonlocal number
        meter.clear()
        number += 1
        if game in (None, number):
            failed(f"{name}: {error}")

    try:
        with (
            meter,
            nullcontext(sys.stdin.buffer) if path == "-" and sys.stdin else Path(path).open("rb") as file,
        ):
            options = ReadOptions(size, rule, rows_from_top, encoding, progress=meter.show)
            for record in read_compact(file, options, on_error=on_error):
                meter.clear()
                number += 1
                if game in (None, number):
                    for note in record.notes:
                        if note not in told:
                            told.add(note)
                            say(f"{name}: {f'Game {number}: ' * (number > 1)}{_with_advice(note)}")
                    yield record
                if game and number >= game:
                    return
    except RecordError as error:
        failed(f"{name}: {error}")
    except OSError as error:
        failed(f"cannot read {name}: {error.strerror}.")
    else:
        if game and number < game:
            failed(f"{name}: There is no game {game}. The last is {number}.")


def _name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def _with_advice(note: Note) -> str:
    flag = {"size_assumed": "--size", "encoding_guessed": "--encoding"}.get(note.phrases[0].key)
    return f"{note.message} {flag} changes that." if flag else note.message


def _target_for(output: Path | None) -> Target:
    suffix = output.suffix.lower().lstrip(".") if output else "json"
    if suffix not in list(Target):
        _fail(f"{output} does not show which format to write. Add --to.")
    return Target(suffix)


def _texts(
    games: Iterator[tuple[str, Record]], target: Target, failed: Callable[[str], None], *, is_on_screen: bool
) -> Iterator[str]:
    if target is Target.JSON:
        yield from (_as_json(record) for _, record in games)
        return
    format = cast(Format, target.value)
    if not FORMATS[format].holds_many:
        first_two = list(islice(games, 2))
        if len(first_two) > 1:
            _fail(f"{format} holds one game, but there are more. Give one file, and choose one with --game.")
        games = chain(first_two)
    for path, record in games:
        try:
            with Meter("Writing", is_wanted=not is_on_screen) as meter:
                yield from write_in_parts(record, format, meter.show)
        except RecordError as error:
            failed(f"{_name_of(path)}: {error}")
        else:
            if format != "sgf" and len(record.main_line()) < len(record.nodes):
                say(f"{_name_of(path)}: Only the main line was written. SGF keeps the variations.")


def _as_json(record: Record) -> str:
    moves, setup = record.moves, record.setup()
    position = {
        "black": list(map(str, setup.black)),
        "white": list(map(str, setup.white)),
        "first": setup.first,
        "moves": list(map(str, setup.moves)),
    }
    is_plain = not (setup.black or setup.white) and setup.first == "black" and position["moves"] == moves
    fields = {"size": record.size, "rule": record.rule, "moves": moves, "winner": record.winner}
    fields |= {
        name: getattr(record, name) for name in ("reason", "opening", "black", "white", "event", "date")
    }
    extras = {"position": None if is_plain else position, "notes": [note.code for note in record.notes]}
    return json.dumps(fields | extras) + "\n"


def _print(texts: Iterable[str]) -> None:
    if sys.stdout is None:
        _fail("cannot write: standard output is closed.")
    # What is redirected becomes a file, and the files say that they are UTF-8.
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    try:
        for text in texts:
            sys.stdout.buffer.write(text.encode(encoding, "backslashreplace"))
            sys.stdout.buffer.flush()
    except OSError as error:
        # Otherwise Python fails on the same bytes again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise Exit(1) from None
        _fail(f"cannot write: {error.strerror}.")


def _save(texts: Iterable[str], output: Path) -> None:
    """The file appears only once all of it is written."""
    try:
        # A device or a pipe is written to, never replaced. /dev/stdout may stand for a file that is in use.
        if str(output.parent) in ("/dev", "/dev/fd") or (output.exists() and not output.is_file()):
            with output.open("ab") as file:
                file.writelines(text.encode() for text in texts)
            return
        target = Path(os.path.realpath(output))
        partial = target.with_name(f".wuzi-{os.getpid()}.part")
        try:
            with partial.open("xb") as file:
                written = sum(file.write(text.encode()) for text in texts)
            if written:
                partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        _fail(f"cannot write {output}: {error.strerror}.")
