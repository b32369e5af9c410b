"""Any player but a human, in a process of its own, with a deadline on every answer."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Literal, cast

from wuzi.players import Turn
from wuzi.records.text import one_line
from wuzi.rules import Command, Rule
from wuzi.runners.guarded_runner import GuardedRunner
from wuzi.runners.messages import EXPLAIN, Failed, Prepare, Question
from wuzi.runners.runner import WorkerLost
from wuzi.runners.specs import Spec

# Seconds. The built-in engine may have to be compiled, and a Gomocup engine's manager has its own deadline.
_TO_LOAD = {"sample": 60, "file": 60, "level": 300, "gomocup": 330}
_TO_DROP_A_QUESTION = 1
_TO_EXPLAIN = 0.25
_LINES_A_QUESTION = 100


class PlayerFailure(Exception):
    """Its message names the player and the cause, in one line that is safe to print."""

    def __init__(self, player: str, cause: str) -> None:
        super().__init__(player, cause)
        self.player, self.cause = one_line(player), one_line(cause)

    def __str__(self) -> str:
        return f"{self.player}: {self.cause}"


class PlayerTimeout(PlayerFailure):
    """No answer came in time."""


class PlayerProcess:
    """Calls are one at a time, about any position, and may be cancelled. After a failure it starts afresh.

    What the player prints goes, line by line and free of control characters, to `on_output` (which another
    thread calls) or else to standard error.
    """

    def __init__(
        self,
        spec: str,
        *,
        seed: int | None = None,
        move_time: float | None = None,
        low_priority: bool = False,
        on_output: Callable[[str], None] | None = None,
    ) -> None:
        self.spec = spec
        self._move_time = move_time or inf
        self._low_priority = low_priority
        self._on_output = on_output or self._print
        self._preparation = Prepare(spec, seed, Rule.FREESTYLE, None)
        self._runner: GuardedRunner | None = None
        self._unanswered: Prepare | Question | None = None
        self._is_hurried = False
        self._lines_printed = 0
        self._endings = set[asyncio.Task[None]]()

    async def start(self) -> None:
        """Load the player, unless it is ready."""
        await self._drop_unanswered()
        if self._runner and self._runner.ended.is_set():
            self._discard()
        if self._runner is None:
            await self._prepare()

    async def new_game(self, rule: Rule, size: int, seed: int | None = None) -> None:
        """Optional: a new instance of the player, and its getting ready for that game, off the clock."""
        await self._drop_unanswered()
        if self._runner and self._runner.ended.is_set():
            self._discard()
        self._preparation = Prepare(self.spec, seed, rule, size)
        await self._prepare()

    async def act(self, turn: Turn, patience: float) -> Command:
        return cast(Command, await self._ask("act", turn, patience))

    async def accepts_draw(self, turn: Turn, patience: float) -> bool:
        return bool(await self._ask("accepts_draw", turn, patience))

    def hurry(self) -> None:
        """Ask for the best answer so far."""
        if not self._is_hurried:
            self._is_hurried = True
            if self._runner and isinstance(self._unanswered, Question):
                self._runner.hurry()

    async def close(self) -> None:
        self._discard()
        if self._endings:
            await asyncio.wait(self._endings)

    @property
    def _kind(self) -> str:
        try:
            return Spec.parse(self.spec).kind
        except ValueError as error:
            raise PlayerFailure(self.spec, str(error)) from None

    async def _prepare(self) -> None:
        patience = _TO_LOAD[self._kind]
        if self._runner is None:
            program = ["wuzi.runners.player_worker", *(["--nice"] if self._low_priority else [])]
            try:
                self._runner = GuardedRunner(*program, on_output=self._relay)
            except OSError as error:
                raise PlayerFailure(self.spec, f"its process could not be started: {error}") from None
        self._send(self._preparation)
        await self._receive(patience)

    async def _ask(self, method: Literal["act", "accepts_draw"], turn: Turn, patience: float) -> object:
        loop = asyncio.get_running_loop()
        began, self._is_hurried = loop.time(), False
        await self.start()
        time_left, move_time = turn.time_left - (loop.time() - began), min(turn.move_time, self._move_time)
        self._send(
            Question(self.spec, method, replace(turn, time_left=max(0, time_left), move_time=move_time))
        )
        if self._is_hurried and self._runner:
            self._runner.hurry()
        # An engine keeps its own time, and some take offense at being told to stop.
        is_reminded = move_time < inf and self._kind != "gomocup"
        reminder = loop.call_later(move_time, self.hurry) if is_reminded else None
        try:
            return await self._receive(patience)
        except asyncio.CancelledError:
            self.hurry()
            raise
        finally:
            if reminder:
                reminder.cancel()

    def _send(self, request: Prepare | Question) -> None:
        assert self._runner
        self._unanswered, self._lines_printed = request, 0
        self._runner.send(request)

    async def _receive(self, patience: float) -> object:
        assert self._runner
        try:
            async with asyncio.timeout(None if patience == inf else patience):
                answer = await self._runner.receive()
        except WorkerLost as lost:
            answer = Failed(str(lost))
        except TimeoutError:
            cause = f"it gave no answer in {round(max(0, patience), 2):g} s"
            raise PlayerTimeout(
                self.spec, "; ".join(filter(None, [cause, await self._last_words()]))
            ) from None
        self._unanswered = None
        if isinstance(answer, Failed):
            self._discard()
            raise PlayerFailure(self.spec, answer.cause)
        return answer

    async def _last_words(self) -> str:
        assert self._runner
        self._runner.send(EXPLAIN)
        try:
            async with asyncio.timeout(_TO_EXPLAIN):
                answer = await self._runner.receive()
        except (TimeoutError, WorkerLost):
            return ""
        finally:
            self._discard()
        return answer.cause if isinstance(answer, Failed) else ""

    async def _drop_unanswered(self) -> None:
        """The answer to a cancelled call must not be taken for the next one's."""
        if isinstance(self._unanswered, Prepare):
            await self._receive(_TO_LOAD[self._kind])
        elif self._unanswered:
            with suppress(PlayerFailure):
                await self._receive(_TO_DROP_A_QUESTION)

    def _discard(self) -> None:
        """In a task of its own, so that no cancellation leaves a process behind."""
        runner, self._runner, self._unanswered = self._runner, None, None
        if runner:
            ending = asyncio.create_task(runner.close())
            self._endings.add(ending)
            ending.add_done_callback(self._endings.discard)

    def _relay(self, line: str) -> None:
        self._lines_printed += 1
        if self._lines_printed <= _LINES_A_QUESTION:
            indent = " " * (len(line) - len(line.lstrip(" ")))
            self._on_output((indent + one_line(line)).rstrip())
        elif self._lines_printed == _LINES_A_QUESTION + 1:
            self._on_output(f"(only {_LINES_A_QUESTION} lines a move are shown)")

    def _print(self, line: str) -> None:
        sys.stderr.write(f"{one_line(self.spec)}| {line}\n")
