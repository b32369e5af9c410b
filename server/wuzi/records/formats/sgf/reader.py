"""Reads an SGF game: the board, the rule, the players and the result."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeVar, get_args
from urllib.parse import unquote

from wuzi.records.errors import RecordError, damaged, quoted, record_or_error
from wuzi.records.formats.sgf.game_type import go_or_damage, refuse_game_type, refuse_go, with_doubt_of_go
from wuzi.records.formats.sgf.kept import drop_game_info
from wuzi.records.formats.sgf.nodes import NodeReader, clocks_from, first_value
from wuzi.records.formats.sgf.points import points_by_name
from wuzi.records.formats.sgf.syntax import GAME_START, PastLimit, Properties, RawNode, game_at, next_game
from wuzi.records.formats.sgf.worded_moves import without_worded_moves
from wuzi.records.other_games import is_connect6, other_game
from wuzi.records.phrases import phrase
from wuzi.records.read_options import USUAL_SIZE, ReadOptions, checked_size
from wuzi.records.record import Fouls, Note, Record
from wuzi.records.results import winner_named
from wuzi.records.rule_names import rule_named
from wuzi.records.text import LineCounter, one_line
from wuzi.records.tree import with_fifth_moves
from wuzi.rules import Opening, Reason, Refusal, Seat, TimeControl
from wuzi.rules.settings import Clock, DaysPerMove

T = TypeVar("T", bound=str)

_REASONS: dict[str, Reason] = {"r": "resignation", "t": "timeout"}


def read(text: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    lines, start = LineCounter(text), GAME_START.search(text)
    while start:
        game, end = _game_at(text, start.start(), lines, options)
        start = next_game(text, end, lines)
        yield game


def _game_at(
    text: str, start: int, lines: LineCounter, options: ReadOptions
) -> tuple[Record | RecordError, int]:
    """The game, and the offset of its end."""
    try:
        raw_nodes, end, _ = game_at(text, start, lines)
        return record_or_error(_game, raw_nodes, lines, options), end
    except PastLimit:
        if not options.large:
            raise
    # Imported here, so that no program loads NumPy until it meets a large tree.
    from wuzi.records.formats.sgf.large_reader import with_variations

    line = game_at(text, start, lines, only_main_line=True)
    return with_variations(_game(line.nodes, lines, options), line, text, lines, options.progress)


def _game(raw_nodes: list[RawNode], lines: LineCounter, options: ReadOptions) -> Record:
    info = _game_info(raw_nodes)
    is_ours = first_value(info, "AP").lower().partition(":")[0] == "wuzi"
    try:
        record = _heading(info, raw_nodes, options, is_ours=is_ours)
        if not is_ours:
            refuse_go(record, info, options)
    except RecordError as error:
        error.line = lines.at(raw_nodes[0].offset)
        raise
    reader = NodeReader(record.size, record.black_seat, is_ours=is_ours)
    drop_game_info(raw_nodes, info, record)
    record = without_worded_moves(raw_nodes, record)
    try:
        nodes = reader.read(raw_nodes, lines)
    except RecordError as error:
        raise go_or_damage(error, record, info, options) from None
    if not is_ours:  # Wuzi writes proposals as choices, and only passes `5A` on
        points = points_by_name(record.size)
        nodes = with_fifth_moves(
            nodes, filter(None, (points.get(name.lower()) for name in info.get("5A", ())))
        )
    record = replace(record, nodes=nodes, notes=record.notes + reader.tree.notes)
    if is_ours:
        return record
    if is_connect6(record.main_line()):
        raise other_game("Connect6")
    return with_doubt_of_go(record, info, options)


def _game_info(raw_nodes: list[RawNode]) -> Properties:
    """The main line's properties. They belong in the root, but not every program puts them there."""
    info = Properties()
    for index, node in enumerate(raw_nodes):
        if node.parent != index - 1:
            break
        for name, values in node.properties.items():
            if name == "5A":
                info.setdefault(name, []).extend(values)
            else:
                info.setdefault(name, values)
    return info


def _heading(info: Properties, raw_nodes: list[RawNode], options: ReadOptions, *, is_ours: bool) -> Record:
    named = rule_named(first_value(info, "RU"))
    if not named.rule:
        refuse_game_type(info, options)
    size, notes = _size(first_value(info, "SZ").strip(), raw_nodes, options)
    black_seat: Seat = 1 if first_value(info, "WZSEAT").strip() == "1" else 0
    result = first_value(info, "RE").strip().lower()
    reason = _one_of(get_args(Reason), first_value(info, "WZEND"))
    if not is_ours and not reason:
        reason = "aborted" if result == "void" else _REASONS.get(result.partition("+")[2][:1])
    black_time, _, white_time = first_value(info, "WZLEFT").partition(":")
    return Record(
        size=size,
        rule=named.rule,
        foreign_rule=named.foreign,
        opening=_one_of(Opening, first_value(info, "WZOPENING")) or named.opening,
        fouls=_one_of(get_args(Fouls), first_value(info, "WZFOULS")) or "refuse",
        clock=_time_control(first_value(info, "TM"), first_value(info, "OT")),
        rated=first_value(info, "WZRATED").strip() == "1",
        black=_text(info, "PB"),
        white=_text(info, "PW"),
        black_seat=black_seat,
        event=_text(info, "EV"),
        date=_text(info, "DT"),
        winner=winner_named(result),
        reason=reason,
        final_clocks=clocks_from(black_time, white_time, black_seat),
        notes=notes,
    )


def _size(stated: str, raw_nodes: list[RawNode], options: ReadOptions) -> tuple[int, tuple[Note, ...]]:
    if not stated:
        # SGF's own default is Go's 19, but the programs that leave the size out mean 15.
        beyond = points_by_name(19).keys() - points_by_name(USUAL_SIZE).keys()
        return options.size_or(19 if any(node.point.lower() in beyond for node in raw_nodes) else USUAL_SIZE)
    match = re.fullmatch(r"([0-9]{1,9})(?: ?[:xX] ?([0-9]{1,9}))?", stated)
    if match is None:
        raise damaged(phrase("sgf_size", text=quoted(stated)))
    return checked_size(int(match[1]), int(match[2] or match[1])), ()


def _one_of(words: Iterable[T], value: str) -> T | None:
    return next((word for word in words if word == value.strip().lower()), None) if value else None


def _text(info: Properties, name: str) -> str:
    shown, exact = one_line(first_value(info, name)), unquote(first_value(info, f"WZ{name}"))
    # If they disagree, another program has edited the standard property since.
    return exact if exact and one_line(exact) == shown else shown


def _time_control(initial: str, overtime: str) -> Clock | None:
    match = re.fullmatch(r"([0-9]{1,6})(?:\.0*)?/(?:([0-9]{1,6}) fischer)?", f"{initial}/{overtime.lower()}")
    try:
        if days := re.fullmatch(r"([0-9]{1,6}) days? per move", overtime.lower()):
            return DaysPerMove(int(days[1]))
        return TimeControl(int(match[1]), int(match[2] or 0)) if match else None
    except Refusal:
        return None
