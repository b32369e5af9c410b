"""Any player but a human, in a process of its own, with a deadline on every answer."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Literal, cast

from wuzi.players import Turn
from wuzi.players.bot_file import NotABot
from wuzi.records.text import one_line
from wuzi.rules import Command, Rule
from wuzi.runners.guarded_runner import GuardedRunner
from wuzi.runners.messages import EXPLAIN, Confinement, Failed, Prepare, Question
from wuzi.runners.runner import WorkerLost
from wuzi.runners.specs import PlayerSpec

# Loading may take long: Wuzi's engine may have to be compiled. A Gomocup engine's manager has its own
# deadline, which must come first.
_LOAD_SECONDS = {"sample": 60, "file": 60, "level": 300, "gomocup": 330}
_CANCEL_SECONDS = 1
_EXPLAIN_SECONDS = 0.25
_MAX_OUTPUT_LINES = 100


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
        confinement: Confinement | None = None,
    ) -> None:
        self.spec = spec
        self._move_time = move_time or inf
        self._low_priority = low_priority
        self._on_output = on_output or self._print
        self._preparation = Prepare(spec, seed, Rule.FREESTYLE, None, confinement or Confinement())
        self._runner: GuardedRunner | None = None
        self._unanswered: Prepare | Question | None = None
        self._is_hurried = False
        self._lines_printed = 0
        self._closing = set[asyncio.Task[None]]()

    async def start(self) -> None:
        """Load the player, unless it is ready."""
        await self._drop_unanswered()
        if self._runner and self._runner.ended.is_set():
            self._discard()
        if self._runner is None:
            await self._prepare()

    async def new_game(self, rule: Rule, size: int, seed: int | None = None) -> None:
        """Make a new instance of the player, and let it get ready off the clock. Calling this is optional."""
        await self._drop_unanswered()
        if self._runner and self._runner.ended.is_set():
            self._discard()
        self._preparation = Prepare(self.spec, seed, rule, size, self._preparation.confinement)
        await self._prepare()

    async def act(self, turn: Turn, time_limit: float) -> Command:
        return cast(Command, await self._ask("act", turn, time_limit))

    async def accepts_draw(self, turn: Turn, time_limit: float) -> bool:
        return bool(await self._ask("accepts_draw", turn, time_limit))

    def hurry(self) -> None:
        """Ask for the best answer so far."""
        if not self._is_hurried:
            self._is_hurried = True
            if self._runner and isinstance(self._unanswered, Question):
                self._runner.hurry()

    async def close(self) -> None:
        self._discard()
        if self._closing:
            await asyncio.wait(self._closing)

    @cached_property
    def _parsed(self) -> PlayerSpec:
        return PlayerSpec.parse(self.spec)

    @property
    def _kind(self) -> str:
        try:
            return self._parsed.kind
        except (ValueError, NotABot, OSError) as error:
            raise PlayerFailure(self.spec, str(error)) from None

    async def _prepare(self) -> None:
        time_limit = _LOAD_SECONDS[self._kind]
        if self._runner is None:
            program = ["wuzi.runners.player_worker", *(["--nice"] if self._low_priority else [])]
            try:
                self._runner = GuardedRunner(*program, on_output=self._relay)
            except OSError as error:
                raise PlayerFailure(self.spec, f"its process could not be started: {error}") from None
        self._send(self._preparation)
        await self._receive(time_limit)

    async def _ask(self, method: Literal["act", "accepts_draw"], turn: Turn, time_limit: float) -> object:
        loop = asyncio.get_running_loop()
        began, self._is_hurried = loop.time(), False
        await self.start()
        time_left, move_time = turn.time_left - (loop.time() - began), min(turn.move_time, self._move_time)
        self._send(
            Question(self.spec, method, replace(turn, time_left=max(0, time_left), move_time=move_time))
        )
        if self._is_hurried and self._runner:
            self._runner.hurry()
        # A Gomocup engine is not hurried: it keeps its own time, and some answer YXSTOP with an error.
        should_hurry = move_time < inf and self._kind != "gomocup"
        reminder = loop.call_later(move_time, self.hurry) if should_hurry else None
        try:
            return await self._receive(time_limit)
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

    async def _receive(self, time_limit: float) -> object:
        assert self._runner
        try:
            async with asyncio.timeout(None if time_limit == inf else time_limit):
                answer = await self._runner.receive()
        except WorkerLost as lost:
            answer = Failed(str(lost))
        except TimeoutError:
            cause = f"it gave no answer in {round(max(0, time_limit), 2):g} s"
            raise PlayerTimeout(
                self.spec, "; ".join(filter(None, [cause, await self._explain_and_discard()]))
            ) from None
        self._unanswered = None
        if isinstance(answer, Failed):
            self._discard()
            raise PlayerFailure(self.spec, answer.cause)
        return answer

    async def _explain_and_discard(self) -> str:
        assert self._runner
        self._runner.send(EXPLAIN)
        try:
            async with asyncio.timeout(_EXPLAIN_SECONDS):
                answer = await self._runner.receive()
        except (TimeoutError, WorkerLost):
            return ""
        finally:
            self._discard()
        return answer.cause if isinstance(answer, Failed) else ""

    async def _drop_unanswered(self) -> None:
        """The answer to a cancelled call must not be taken for the next one's."""
        if isinstance(self._unanswered, Prepare):
            await self._receive(_LOAD_SECONDS[self._kind])
        elif self._unanswered:
            with suppress(PlayerFailure):
                await self._receive(_CANCEL_SECONDS)

    def _discard(self) -> None:
        """Close the runner in a task of its own, so that no cancellation leaves a process behind."""
        runner, self._runner, self._unanswered = self._runner, None, None
        if runner:
            closing = asyncio.create_task(runner.close())
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)

    def _relay(self, line: str) -> None:
        self._lines_printed += 1
        if self._lines_printed <= _MAX_OUTPUT_LINES:
            indent = " " * (len(line) - len(line.lstrip(" ")))
            self._on_output((indent + one_line(line)).rstrip())
        elif self._lines_printed == _MAX_OUTPUT_LINES + 1:
            self._on_output(f"(only {_MAX_OUTPUT_LINES} lines a move are shown)")

    def _print(self, line: str) -> None:
        sys.stderr.write(f"{one_line(self.spec)}| {line}\n")
