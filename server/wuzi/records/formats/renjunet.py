"""The RenjuNet database: XML tables of rules, players and tournaments, and then games that refer to them."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from xml.parsers import expat

from wuzi.records.errors import RecordError, damaged, record_or_error, too_large
from wuzi.records.phrases import phrase
from wuzi.records.read_options import USUAL_SIZE, ReadOptions
from wuzi.records.record import Record, Winner
from wuzi.records.rule_names import NamedRule, rule_named
from wuzi.records.score_sheet import parse_moves
from wuzi.records.size_limits import MAX_LIST_BYTES, MAX_XML_DEPTH, MAX_XML_ROWS
from wuzi.records.text import one_line, paragraphs
from wuzi.records.tree import ListedMove, line_of_play, with_fifth_moves
from wuzi.records.typed_moves import points_in
from wuzi.rules import Point, Rule

START = re.compile(r"\s*<(?:\?xml|!doctype|!--|database|games?\b)", re.IGNORECASE)

_ROOTS = "database", "games", "game"
_TABLES = {"rule": ("name", "category"), "player": ("name", "surname"), "tournament": ("name", "start")}
_SCORES: dict[str, Winner] = {"1": "black", "1.0": "black", "0": "white", "0.0": "white", "0.5": "draw"}


def read(chunks: Iterator[bytes], encoding: str, options: ReadOptions) -> Iterator[Record | RecordError]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    try:
        text = decoder.decode(next(chunks)).lstrip("\ufeff")
    except UnicodeError as error:  # UTF-16 or UTF-32 was named, but there is no byte order mark
        raise damaged(phrase("byte_order", encoding=encoding)) from error
    database = _Database(options, blank_lines=text[: text.find("<")].count("\n"))
    for chunk in chain([text.lstrip()], map(decoder.decode, chunks), [None]):
        failure = database.feed(chunk)
        yield from database.games
        database.games.clear()
        if failure:
            raise failure


class _Database:
    def __init__(self, options: ReadOptions, blank_lines: int) -> None:
        self.games = list[Record | RecordError]()
        self._options, self._blank_lines = options, blank_lines
        self._rows = dict[tuple[str, str], tuple[str, str]]()
        self._path = list[str]()
        self._game: dict[str, str] | None = None
        self._game_line = 0
        self._texts = dict[str, list[str]]()
        self._pending_chars = 0
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._open
        parser.EndElementHandler = self._close
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_declaration

    def feed(self, text: str | None) -> RecordError | None:
        """Parse more text, or None for the end. A failure is returned, so the games before it are kept."""
        self._pending_chars += len(text or "")
        try:
            self._parser.Parse(text or "", text is None)
        except expat.ExpatError as error:
            cause = phrase("xml_damaged", reason=expat.ErrorString(error.code), number=error.code)
            return damaged(
                phrase("xml_cut_short") if text is None else cause, error.lineno + self._blank_lines
            )
        except RecordError as error:
            return error
        if self._pending_chars > MAX_LIST_BYTES:
            return too_large(phrase("limit_xml_part", bytes=MAX_LIST_BYTES), self._line)
        return None

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._blank_lines

    def _refuse_declaration(self, *_: object) -> None:
        raise too_large(phrase("limit_xml_entities"), self._line)

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.lower()
        if not self._path and tag not in _ROOTS:
            raise RecordError("unknown_format", phrase("xml_other"), self._line)
        self._path.append(tag)
        if len(self._path) > MAX_XML_DEPTH:
            raise too_large(phrase("limit_xml_depth", most=MAX_XML_DEPTH), self._line)
        if self._game is not None:
            return
        self._pending_chars = 0
        values = {name.lower(): value for name, value in attributes.items()}
        if tag == "game":
            self._game, self._game_line, self._texts = values, self._line, {"move": [], "info": []}
        elif tag in _TABLES:
            first, second = (one_line(values.get(name, "")[:200]) for name in _TABLES[tag])
            self._rows[tag, values.get("id", "")[:20]] = first, second
            if len(self._rows) > MAX_XML_ROWS:
                raise too_large(phrase("limit_xml_rows", most=MAX_XML_ROWS), self._line)

    def _text(self, text: str) -> None:
        if self._game is not None and self._path[-1] in self._texts:
            self._texts[self._path[-1]].append(text)

    def _close(self, _tag: str) -> None:
        if self._path.pop() == "game" and self._game is not None:
            game = record_or_error(self._record, self._game)
            if isinstance(game, RecordError):
                game.line = self._game_line
            self.games.append(game)
            self._game = None

    def _row(self, table: str, key: str | None) -> tuple[str, str]:
        return self._rows.get((table, key or ""), ("", ""))

    def _record(self, game: dict[str, str]) -> Record:
        size = self._options.size or USUAL_SIZE
        nodes = line_of_play(size, (ListedMove(point) for point in parse_moves("".join(self._texts["move"]))))
        rejected = (point for point in points_in(game.get("alt", "")) if _is_on(point, size))
        root, *moves = with_fifth_moves(nodes, rejected)
        # How swaps are written is not documented, so they are shown and not interpreted.
        swaps = one_line(game.get("swap", ""))
        if comment := paragraphs("".join(self._texts["info"]) + (swaps and f"\nSwap: {swaps}")):
            root = replace(root, comment=comment)
        named, (event, date) = (
            _rule(*self._row("rule", game.get("rule"))),
            self._row("tournament", game.get("tournament")),
        )
        return Record(
            size=size,
            rule=named.rule,
            foreign_rule=named.foreign,
            opening=named.opening,
            black=" ".join(self._row("player", game.get("black"))).strip(),
            white=" ".join(self._row("player", game.get("white"))).strip(),
            event=event,
            date=date,
            winner=_SCORES.get(game.get("bresult", "").strip()),
            nodes=(root, *moves),
        )


def _is_on(point: Point, size: int) -> bool:
    return point.x < size and 0 <= point.y < size


def _rule(name: str, category: str) -> NamedRule:
    """The database's rules are Renju's openings, which are category 1, and tournament Gomoku."""
    named = rule_named(name)
    if named.rule or not name:
        return named
    if "gomoku" in name.lower():
        return NamedRule(Rule.STANDARD, named.opening)
    return NamedRule(Rule.RENJU, named.opening) if category == "1" else named
