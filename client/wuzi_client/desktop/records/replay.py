"""A record from a file, to step through, save, or play on from."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import ValidationError
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from wuzi import records
from wuzi.records import Format, Note, Record
from wuzi.rules import Color, Opening, Point, Rule
from wuzi_client import Client, Position, PositionView, WuziError
from wuzi_client.desktop.app import App
from wuzi_client.desktop.board.board import Board
from wuzi_client.desktop.board.layout import BoardLayout
from wuzi_client.desktop.board.marks import Marks, last_move, stones_of
from wuzi_client.desktop.board.move_list import MoveList
from wuzi_client.desktop.catalog import fouls_under, rules_of
from wuzi_client.desktop.game.player_bar import StoneIcon
from wuzi_client.desktop.lobby.from_position import play_from_position
from wuzi_client.desktop.page import Commands, Page
from wuzi_client.desktop.records.cursor import RecordCursor
from wuzi_client.desktop.records.files import open_file, save
from wuzi_client.desktop.routes import ReplayRoute
from wuzi_client.desktop.ui.choices import Select
from wuzi_client.desktop.ui.descriptions import color_name, joined, shown_name
from wuzi_client.desktop.ui.i18n import t
from wuzi_client.desktop.ui.widgets import (
    ElidedText,
    Rows,
    Text,
    box,
    button,
    column,
    em,
    row,
    scrolling,
    separator,
)

_AUTOPLAY_EVERY = 900
_BRANCH_BUTTONS = 5
_ENCODINGS = (
    "utf-8 gb18030 big5hkscs cp932 euc_jp cp949 cp1252 cp1250 iso8859-2 cp1257 cp1253 cp1254 cp1251 koi8-r"
)


class ReplayPage(Page):
    def __init__(self, app: App, client: Client, route: ReplayRoute) -> None:
        super().__init__(app)
        self._client, self._records, self._path = client, route.records, route.path
        self._cursor, self._number = RecordCursor(route.records[0]), 1
        self._judged: PositionView | None = None
        self._board, self._moves = Board(), MoveList(self._browse_to)
        self._board.stepped.connect(self._moves.step)
        self._board.picked.connect(self._take_at)
        self._about, self._branches, self._foul = Rows(), Rows(), Text(role="loss")
        self._comment = QPlainTextEdit(readOnly=True)
        self._comment.setProperty("role", "list")
        self._comment.setFixedHeight(em(6))
        rules = {rule: t(f"rule.{rule}") for rule in rules_of(app.connection.catalog)}
        self._rule = Select(t("settings.rule"), rules, self._set_rule)
        self._autoplay = button(t("step.autoplay"), self._toggle_autoplay)
        self._autoplay.setCheckable(True)
        self._continue = button(t("analysis.continue"), self._play_from_here, "primary")
        self._timer = QTimer(self, interval=_AUTOPLAY_EVERY)
        self._timer.timeout.connect(partial(self._moves.step, 1))

        heading = column(ElidedText(self.title(), "heading"))
        if len(route.records) > 1:
            games = {n: f"{n + 1}. {_players(record)}" for n, record in enumerate(route.records)}
            heading.addWidget(Select(t("analysis.gameInFile"), games, self._open))
        # The choice stays in sight once it is made, since the first try may be wrong too.
        encoding = route.encoding or next(filter(None, map(_guessed_encoding, route.records[0].notes)), None)
        if encoding and route.path:
            names = {name: t(f"encoding.{name}") for name in _ENCODINGS.split()}
            encodings = Select(t("open.encoding"), names, partial(self._reopen, route.path))
            encodings.choose(encoding)
            heading.addWidget(encodings)
        buttons = row(self._autoplay, button(t("analysis.save"), self._save), gap=4)
        # Widgets that appear and disappear go above the step buttons, so that those do not move.
        parts = (
            heading,
            self._about,
            self._rule,
            separator(),
            self._foul,
            self._comment,
            self._branches,
            self._moves,
            buttons,
        )
        panel = box(column(scrolling(box(column(*parts, self._continue), margin=12))), "card", 3)
        self.setLayout(column(BoardLayout(self._board, panel)))
        self.setFocusProxy(self._board)
        self._browse_to(self._cursor.shown)

    def title(self) -> str:
        return self._path.name if self._path else t("desktop.pasted")

    def commands(self) -> Commands:
        return self._moves.commands() | {
            "desktop.save": self._save,
            "step.autoplay": self._autoplay.click,
            "analysis.continue": self._play_from_here if self._continue.isEnabled() else None,
        }

    def refresh(self) -> None:
        cursor, record, judged = self._cursor, self._cursor.record, self._judged
        position, preferences = cursor.position, self.app.preferences
        stones, branches = stones_of(position), cursor.branches
        forks = [(node.point, "") for node in branches.values() if node.point and len(branches) > 1]
        marks = Marks(
            size=record.size,
            stones=stones,
            numbers=preferences.numbers,
            coordinates=preferences.coordinates,
            last_move=last_move(stones),
            line=judged.verdict.line if judged and judged.verdict else (),
            crossed=judged.next.forbidden if judged and judged.next else (),
            tags=[*forks, *((label.point, label.text) for label in cursor.node.labels)],
        )
        self._board.present(marks, position.to_move if forks else None)
        self._about.show_one(self._number, partial(_about, record))
        self._rule.choose(record.rule or Rule.FREESTYLE)
        self._moves.present(cursor.steps, cursor.shown)
        self._branches.show_one(
            (self._number, *branches), self._branch_buttons if len(branches) > 1 else None
        )
        foul = judged and judged.foul
        self._foul.show_text(t(f"error.foul_{foul.replace('-', '_')}") if foul else "")
        self._comment.setPlainText(cursor.node.comment)
        self._comment.setVisible(bool(cursor.node.comment))
        self._continue.setEnabled(not (judged and judged.verdict))
        self.changed.emit()

    def _open(self, index: int) -> None:
        self._cursor, self._number = RecordCursor(self._records[index]), index + 1
        self._browse_to(self._cursor.shown)

    def _reopen(self, path: Path, encoding: str) -> None:
        self.app.tasks.start(open_file(self.app, self._client, self.window(), path, encoding))

    def _set_rule(self, rule: Rule) -> None:
        record = self._cursor.record
        fouls = fouls_under(self.app.connection.catalog, rule, record.fouls)
        record = replace(record, rule=rule, foreign_rule="", fouls=fouls)
        self._cursor.record = self._records[self._number - 1] = record
        self._browse_to(self._cursor.shown)

    def _browse_to(self, shown: int) -> None:
        self._cursor.shown, self._judged = shown, None
        if not self._cursor.branches:
            self._timer.stop()
            self._autoplay.setChecked(False)
        self.refresh()
        self.app.tasks.start(self._judge(), self)

    async def _judge(self) -> None:
        """Ask the server for fouls and the winning line. If that fails, the stones are shown without them."""
        cursor, record, node = self._cursor, self._cursor.record, self._cursor.node
        with suppress(WuziError, ValidationError):
            position = Position(rule=self._rule.value, size=record.size, setup=cursor.position)
            judged = await self.app.tasks.run(self._client.rest.judge(position))
            if self._cursor.record is record and self._cursor.node is node:
                self._judged = judged
                self.refresh()

    def _branch_buttons(self) -> QWidget:
        branches = list(self._cursor.branches.items())[:_BRANCH_BUTTONS]
        buttons = (button(str(node.point or "–"), partial(self._take, n), "choice") for n, node in branches)
        return box(row(Text(t("analysis.variations"), "detail", wrap=False), *buttons, gap=4))

    def _take(self, branch: int) -> None:
        self._cursor.take(branch)
        self._browse_to(self._cursor.shown)

    def _take_at(self, point: Point) -> None:
        if branch := next((n for n, node in self._cursor.branches.items() if node.point == point), None):
            self._take(branch)

    def _toggle_autoplay(self) -> None:
        if not self._autoplay.isChecked():
            self._timer.stop()
            return
        self._timer.start()
        self._browse_to(self._cursor.shown + 1 if self._cursor.branches else 0)

    def _save(self) -> None:
        rest, record, games = self._client.rest, self._cursor.record, list(self._records)

        async def write(format: Format) -> str:
            if format != "sgf" or len(games) == 1:
                return await rest.write_record(record, format)
            # A request for each game of a collection would pass the server's rate limit.
            return await asyncio.to_thread(lambda: "".join(records.write(game, "sgf") for game in games))

        self.app.tasks.start(save(self, self._path.stem if self._path else "wuzi", write))

    def _play_from_here(self) -> None:
        play_from_position(self, self._client, self._cursor)


def _players(record: Record) -> str:
    names = zip(Color, (record.black, record.white), strict=True)
    return " – ".join(shown_name(name) if name else color_name(color) for color, name in names)


def _guessed_encoding(note: Note) -> str | None:
    return next(
        (str(said.values["encoding"]) for said in note.phrases if said.key == "encoding_guessed"), None
    )


def _summary(note: Note, record: Record) -> str:
    return t(f"note.{'encoding_guessed' if _guessed_encoding(note) else note.code}", size=record.size)


def _about(record: Record) -> QWidget:
    layout = column(gap=2)
    for color, name in zip(Color, (record.black, record.white), strict=True):
        if name:
            layout.addLayout(row(StoneIcon(color), ElidedText(shown_name(name)), None))
    result = ""
    if record.winner:
        is_draw = record.winner == "draw"
        result = t("result.draw") if is_draw else t("result.colorWins", color=t(f"color.{record.winner}"))
    opening = record.opening != Opening.FREE and t(f"opening.{record.opening}")
    lines = [
        joined(result, record.reason and t(f"reason.{record.reason}"), opening, record.event, record.date),
        *dict.fromkeys(_summary(note, record) for note in record.notes),
    ]
    for line in filter(None, lines):
        layout.addWidget(Text(line, "detail"))
    return box(layout)
