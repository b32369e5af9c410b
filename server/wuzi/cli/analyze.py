"""`wuzi analyze`."""

import json
import os
import re
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import TypeAdapter
from typer import Argument, Option

from wuzi.cli.convert import EncodingOption, GameOption, RowsOption, SizeOption, open_records
from wuzi.engine.review import Review, review
from wuzi.engine.terms import Analysis, Outlook, Position, Stop
from wuzi.protocol.study import MAX_LINES, CentralSquare, LineView
from wuzi.records import Record, RecordError, read
from wuzi.rules import Color, Foul, Rule, foul_at, verdict
from wuzi.rules.fouls import is_known_foul
from wuzi.services.study.lines import LineSearch

_NODES_PER_LINE = 250_000
_MOST_MILLIONS = 10_000
_SHOWN_STONES = 9


def analyze(
    words: Annotated[list[str], Argument(metavar="FILE_OR_MOVES", help="A record, or moves like h8 i9 h10.")],
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON.")] = False,
    size: SizeOption = None,
    rule: Annotated[
        Rule | None, Option(help="The rule to judge by.", show_default="the file's, or freestyle")
    ] = None,
    rows_from_top: RowsOption = False,
    game: GameOption = None,
    encoding: EncodingOption = None,
    lines: Annotated[int, Option(min=1, max=MAX_LINES, help="How many moves to give at the end.")] = 3,
    level: Annotated[bool, Option("--level", help="Give the moves that leave it most level.")] = False,
    within: Annotated[
        CentralSquare | None, Option(help="Keep those moves in the central square with this side.")
    ] = None,
    think: Annotated[
        int | None,
        Option(
            min=1, max=_MOST_MILLIONS, help="Millions of nodes for those moves. One takes about a second."
        ),
    ] = None,
) -> None:
    """Review a game: winning chances, mistakes, the move that lost, and how it should go on."""
    record = _open(" ".join(words), size, rows_from_top, game or 1, encoding)
    if record.foreign_rule and rule is None:
        sys.exit("wuzi: the engine does not know this game's rule. Give --rule to judge it by another.")
    rule, setup = rule or record.rule or Rule.FREESTYLE, record.setup()
    # Imported only now, so that bad input is refused before Numba has loaded.
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=None)
        from wuzi.engine.analyst import Analyst

        analyst = Analyst()
        found = analyst.review(
            review(rule, record.size, setup, _laid_out(record)),
            lambda done, total: progress.update(task, completed=done, total=total),
        )
        last = Position(setup.board(record.size), setup.to_move, rule)
        is_over = verdict(last.board, rule) or _final_foul(last, found) or record.reason == "foul"
        progress.remove_task(task)
        progress.add_task("Thinking. Ctrl-C shows the result so far", total=None)
        search = LineSearch(last, lines, level, within)
        request = search.request(think * 1_000_000 if think else max(3, lines) * _NODES_PER_LINE)
        views = [] if is_over else search.views(_until_interrupted(partial(analyst.analyze, request)))
    # Someone who lost on time, or by a foul that the file leaves out, may have been winning on the board.
    if found.losing_move and record.winner in ("draw", found.moves[found.losing_move - 1].color):
        found = replace(found, losing_move=None)
    print(_json(record, last, found, views) if as_json else _report(record, last, found, views, level))


def _until_interrupted(search: Callable[[Stop], Analysis]) -> Analysis:
    """Ctrl-C ends the search and keeps its result. Compiled code hears no signal, so it runs in a thread."""
    stop = Stop()
    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(search, stop)
        with suppress(KeyboardInterrupt):
            wait([running])
        stop.set()
        return running.result()


def _open(text: str, size: int | None, rows_from_top: bool, game: int, encoding: str | None) -> Record:
    looks_like_a_file = re.fullmatch(r"-|[^?]*\.[A-Za-z]{2,4}", text)
    if looks_like_a_file or os.path.lexists(text):
        return next(open_records(text, size=size, rows_from_top=rows_from_top, game=game, encoding=encoding))
    if game > 1:
        sys.exit("wuzi: --game chooses among the games of a file.")
    try:
        return next(read(os.fsencode(text), size=size, rows_from_top=rows_from_top))
    except RecordError as error:
        sys.exit(f"wuzi: that is neither a file nor a game: {error}")


def _laid_out(record: Record) -> int:
    """The stones up to the opening's last decision, and the fifth that was chosen among proposals."""
    moves = [node for node in record.main_line() if node.color]
    return max(
        (number + bool(node.choices[-1].points) for number, node in enumerate(moves, 1) if node.choices),
        default=0,
    )


def _final_foul(last: Position, found: Review) -> Foul | None:
    move = found.moves[-1] if found.moves else None
    if move is None or move.point is None or not last.rule.has_fouls(move.color):
        return None
    stone = last.board.remove(move.point), move.point, move.color
    return foul_at(*stone) if is_known_foul(*stone) else None


def _json(record: Record, last: Position, found: Review, lines: list[LineView]) -> str:
    best = [line.model_dump(mode="json") for line in lines]
    game = {"size": record.size, "rule": last.rule, "winner": record.winner, "foul": _final_foul(last, found)}
    return json.dumps({**game, **_plain(found), "lines": best})


def _plain(value: Review) -> dict[str, object]:
    return dict(TypeAdapter(Review).dump_python(value, mode="json"))


def _report(record: Record, last: Position, found: Review, lines: list[LineView], level: bool) -> str:
    rows = [
        f"{last.rule.title()}, {last.board.size}x{last.board.size}. The bar is Black's chance of winning."
    ]
    for number, move in enumerate(found.moves, 1):
        bar = ("#" * round(20 * move.outlook.black_chance)).ljust(20, ".")
        row = (
            f"{number:4}. {move.color.title()} {move.point or 'pass'!s:4} {bar} {_describe(move.outlook):16}"
        )
        if move.mark:
            better = move.better[: min(move.reliable, _SHOWN_STONES)]
            row += f" {move.mark.replace('_', ' ')}; better: {' '.join(map(str, better))}"
        rows.append(row.rstrip())
    if foul := _final_foul(last, found):
        move = found.moves[-1]
        rows.append(f"{move.color.title()}'s move {len(found.moves)}, {move.point}, is a foul: {foul}.")
    if record.winner:
        result = "a draw" if record.winner == "draw" else f"{record.winner.title()} won"
        rows.append(f"Result: {result}{f' ({record.reason})' if record.reason else ''}.")
    if found.losing_move:
        move = found.moves[found.losing_move - 1]
        rows.append(
            f"{move.color.title()} lost the game at move {found.losing_move}, {move.point or 'pass'}."
        )
    if lines:
        rows.append(f"{last.color.title()} to move{', most level first' if level else ''}:")
    for line in lines:
        stones = line.moves if line.outlook.winner else line.moves[:_SHOWN_STONES]
        mirrors = f"  ({' = '.join(map(str, (stones[0], *line.mirrors)))})" if line.mirrors else ""
        rows.append(f"  {_describe(line.outlook):16} {' '.join(map(str, stones))}{mirrors}")
    return "\n".join(rows)


def _describe(outlook: Outlook) -> str:
    if outlook.winner is None:
        return f"Black {min(0.99, max(0.01, outlook.chance_of(Color.BLACK))):.0%}"
    return f"{outlook.winner.title()} wins" + (f" in {(outlook.plies + 1) // 2}" if outlook.plies else "")
