"""Our engine as a Gomocup brain. A point is `x,y`, counted from 0."""

import gc
import random
import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from wuzi import __version__
from wuzi.engine.terms import Analysis, Position, SearchLimits
from wuzi.gomocup.inbox import Inbox, ManagerCommand
from wuzi.gomocup.info import Info
from wuzi.players.layouts import next_stone
from wuzi.players.opening_search import OpeningSearch
from wuzi.rules import Board, Color, Point, Rule, Settings
from wuzi.rules.fouls import scan_fouls

if TYPE_CHECKING:
    from wuzi.engine.engine import Engine

_MAX_LINES = 32
_MAX_BOARD_LINES = 1000


class Brain:
    def __init__(self, inbox: Inbox, say: Callable[[str], None], *, ponders: bool) -> None:
        self._inbox = inbox
        self._say = say
        self._ponders = ponders
        self._info = Info()
        self._position: Position | None = None
        self._engine: Engine | None = None
        self._engine_size = (0, 0)

    def run(self) -> None:
        while (command := self._inbox.take()) and command.words[0] != "end":
            try:
                self._handle(command)
            except ValueError as error:
                self._say(f"ERROR {error}")

    def _handle(self, command: ManagerCommand) -> None:
        name, argument = command.words[0], " ".join(command.words[1:])
        match name:
            case "about":
                self._say(f'name="Wuzi", version="{__version__}"')
            case "info":
                self._info.set(*argument.partition(" ")[::2])
            case "start" if len(command.words) == 3:  # Yixin-Board gives the width and the height
                self._start_square(",".join(command.words[1:]), "START needs the board's size")
            case "start":
                self._start(*_numbers(argument, 1, "START needs the board's size"))
            case "rectstart":
                self._start_square(argument, "RECTSTART needs a width and a height")
            case "restart":
                self._start(self._current.board.size)
            case "begin":
                self._think(command)
            case "turn":
                self._place(self._point(argument))
                self._think(command)
            case "board" | "yxboard":
                done = self._read_board(in_play_order=name == "yxboard")
                if done and name == "board":
                    self._think(done)
            case "takeback":
                self._take_back(self._point(argument))
            case "yxnbest":
                (lines,) = _numbers(argument, 1, "YXNBEST needs a number of lines")
                self._think(command, min(max(lines, 1), _MAX_LINES))
            case "yxshowforbid":
                self._show_fouls()
            case "yxhashclear":
                self._ready_engine().clear()
            case "yxstop" | "stop" | "yxshowinfo":
                pass  # the inbox has already stopped any search
            case "swap2board":
                self._swap2()
            case _:
                self._say(f"UNKNOWN command {name[:40]!a}")

    @property
    def _current(self) -> Position:
        if self._position is None:
            raise ValueError("send START first")
        return replace(self._position, rule=self._info.rule)

    def _ready_engine(self) -> "Engine":
        from wuzi.engine.engine import Engine  # not at launch, so that ABOUT is answered at once

        size = self._info.threads, self._info.table_megabytes
        if self._engine is None or size != self._engine_size:
            self._engine = None  # free the old table first
            self._engine, self._engine_size = Engine(threads=size[0], table_megabytes=size[1]), size
        return self._engine

    def _start_square(self, sides: str, message: str) -> None:
        width, height = _numbers(sides, 2, message)
        if width != height:
            raise ValueError("only square boards are supported")
        self._start(width)

    def _start(self, size: int) -> None:
        board = Board(Settings(size=size).size)
        if self._position is None:
            for rule in Rule:  # START is not on the move clock, and the rule may come after it
                self._ready_engine().prepare(rule)
            # Otherwise a garbage collection during some move would spend tens of ms on Numba's objects.
            gc.freeze()
        self._ready_engine().prepare(self._info.rule)
        self._ready_engine().clear()
        self._position = Position(board, Color.BLACK)
        self._info.new_game()
        self._say("OK")

    def _point(self, text: str) -> Point:
        return self._on_board(*_numbers(text, 2, "a point is written x,y"))

    def _on_board(self, x: int, y: int) -> Point:
        if Point(x, y) not in self._current.board:
            raise ValueError(f"{x},{y} is off the board")
        return Point(x, y)

    def _place(self, point: Point) -> None:
        if self._current.board[point]:
            raise ValueError(f"{_format_point(point)} is occupied")
        self._position = self._current.after(point)

    def _take_back(self, point: Point) -> None:
        board = self._current.board
        color = board[point]
        if color is None:
            raise ValueError(f"there is no stone on {_format_point(point)}")
        self._position = Position(board.remove(point), color)
        self._say("OK")

    def _read_block(self) -> tuple[list[str], ManagerCommand | None]:
        """The lines up to DONE, and DONE itself. That is None if the manager left first."""
        lines = list[str]()
        while (command := self._inbox.take()) and command.words not in (["done"], ["end"]):
            if len(lines) < _MAX_BOARD_LINES:
                lines.append(" ".join(command.words))
        if command and command.words == ["end"]:
            raise SystemExit
        return lines, command

    def _read_board(self, *, in_play_order: bool) -> ManagerCommand | None:
        lines, done = self._read_block()
        owners: dict[Point, int] = {}
        for line in lines:
            x, y, owner = _numbers(line, 3, "a stone is written x,y,owner")
            if owner not in (1, 2):
                raise ValueError("a stone's owner is 1 or 2: continuous games are not supported")
            if self._on_board(x, y) in owners:
                raise ValueError(f"{x},{y} is listed twice")
            owners[Point(x, y)] = owner
        own, other = ([point for point in owners if owners[point] == owner] for owner in (1, 2))
        # The protocol does not say which color is ours. BOARD may list the stones in any order, so their
        # counts decide. After a pass, and for YXBOARD, the first stone is taken to be Black's.
        owner_order = list(owners.values())
        by_counts = not owner_order or (not in_play_order and len(other) - len(own) in (0, 1))
        is_black = len(own) == len(other) if by_counts else owner_order[0] == 1
        black, white = (own, other) if is_black else (other, own)
        color = Color.BLACK if is_black else Color.WHITE
        if in_play_order and owner_order[-1:] == [1]:
            color = color.opponent
        board = Board.of(self._current.board.size, black=black, white=white)
        self._position = Position(board, color, recent=tuple(owners)[-2:])
        return done

    def _swap2(self) -> None:
        lines, done = self._read_block()
        if done is None:
            return
        if len(lines) not in (0, 3, 5):
            raise ValueError("SWAP2BOARD takes 0, 3 or 5 stones")
        self._position = Position(Board(self._current.board.size), Color.BLACK)
        for line in lines:
            self._place(self._point(",".join(line.split(",")[:2])))  # some managers add an owner
        engine, limits = self._get_ready(done)
        search = OpeningSearch(
            engine=engine,
            rng=random.Random(),
            nodes=limits.nodes or 1 << 50,
            seconds=min(limits.seconds or 0, limits.target_seconds or 0) * 0.9,
            depth=limits.depth,
            stop=done.stop,
        )
        stones = []
        if not lines:
            for _ in range(2):
                empty = self._current.board.empty_points()
                stones.append(next_stone(self._current, search.rng) or search.scatter(self._current, empty))
                self._place(stones[-1])
            empty = self._current.board.empty_points()
            stones.append(next_stone(self._current, search.rng) or search.balance(self._current, empty, None))
        elif search.score(self._current, None, 0.5) <= 0:
            stones.append(search.best(self._current, self._current.board.empty_points(), 0))
        if stones:
            self._place(stones[-1])
        self._say(" ".join(map(_format_point, stones)) or "SWAP")
        self._info.spend(time.perf_counter() - done.arrived_at)

    def _get_ready(self, command: ManagerCommand) -> tuple["Engine", SearchLimits]:
        self._info.check()
        engine = self._ready_engine()
        engine.prepare(self._info.rule)
        return engine, self._info.limits(time.perf_counter() - command.arrived_at)

    def _show_fouls(self) -> None:
        position = self._current
        has_fouls = position.rule.has_fouls(position.color)
        fouls = scan_fouls(position.board, position.color).barred if has_fouls else ()
        self._say(f"FORBID {''.join(f'{x:02}{y:02}' for x, y in fouls)}.")

    def _think(self, command: ManagerCommand, lines: int = 1) -> None:
        position, was_ending = self._current, self._inbox.is_ending
        engine, limits = self._get_ready(command)
        analysis = engine.analyze(position, limits, lines=lines, stop=command.stop)
        if self._inbox.is_ending and not was_ending:
            return
        if not analysis.lines:
            raise ValueError("there is no legal move")
        move = analysis.lines[0].moves[0]
        self._say("\n".join([*_describe(analysis), _format_point(move)]))
        self._place(move)
        self._info.spend(time.perf_counter() - command.arrived_at)
        if self._ponders:
            # Pondering only fills the transposition table, which helps whatever the opponent plays.
            engine.analyze(self._current, SearchLimits(), stop=self._inbox.until_next_line())


def _numbers(text: str, count: int, message: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != count or not all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
        raise ValueError(message)
    return [int(part) for part in parts]


def _format_point(point: Point) -> str:
    return f"{point.x},{point.y}"


def _describe(analysis: Analysis) -> list[str]:
    effort = f"depth {analysis.depth} nodes {analysis.nodes} speed {analysis.nodes / analysis.seconds:.0f}"
    return [
        f"MESSAGE {effort} {f'win {line.wins_in}' if line.wins_in else f'score {line.score}'}"
        f" line {' '.join(map(str, line.moves[:12]))}"
        for line in analysis.lines
    ]
