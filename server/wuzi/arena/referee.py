"""One game between two contestants, on the server's own state machine."""

import time
from collections.abc import Callable
from dataclasses import replace
from math import inf

from wuzi import rules
from wuzi.arena.contestants import Contestant
from wuzi.arena.plan import HUMAN, Plan, ScheduledGame
from wuzi.players import Turn
from wuzi.records import Record, record_of
from wuzi.rules import (
    SEATS,
    CallOff,
    Command,
    Ended,
    Event,
    Game,
    Refusal,
    Resign,
    Result,
    Seat,
    Started,
    other,
)
from wuzi.runners.player_process import PlayerFailure, PlayerTimeout

# A bot that keeps giving the same illegal answer would only sit out its whole clock.
MAX_REPEATS = 100


class Referee:
    """The game's time passes only while a player thinks. `seconds` and `answers` are totals by seat."""

    def __init__(self, plan: Plan, scheduled: ScheduledGame, say: Callable[[str], None]) -> None:
        self._plan, self._say, self.scheduled = plan, say, scheduled
        self.names = plan.names[scheduled.entrants[0]], plan.names[scheduled.entrants[1]]
        # A solo game has no countdown that would abort it over a slow first move.
        started = Started(at=time.time_ns() // 1_000_000, settings=scheduled.settings, solo=True)
        self.game, self._log = rules.start(started), list[Event]([started])
        self.seconds, self.answers = [0.0, 0.0], [0, 0]
        self.forfeits: dict[Seat, str] = {}
        self._has_warned = [False, False]

    async def play(self, contestants: list[Contestant], on_move: Callable[[Game], None]) -> None:
        settings = self.game.settings
        try:
            for seat in SEATS:
                await contestants[seat].new_game(settings.rule, settings.size, self.scheduled.seeds[seat])
            while self.game.result is None:
                seat = self.game.to_move
                await self._take_turn(seat, contestants[seat])
                self._draw_if_too_long()
                on_move(self.game)
        except PlayerFailure as failure:
            self._end_by_forfeit(seat, failure)
        if self.forfeits:
            self._say(f"Game {self.scheduled.number}: {self.forfeit_message}")

    def award(self, causes: dict[Seat, str]) -> None:
        """End the game unplayed. If both seats forfeit, both lose."""
        self.forfeits = causes
        loser = next(iter(causes)) if len(causes) == 1 else None
        self._append(*rules.decide(self.game, loser, CallOff() if loser is None else Resign(), self._now))

    def score(self, seat: Seat) -> float:
        assert self.game.result
        if seat in self.forfeits:
            return 0
        return 0.5 if self.game.result.winner is None else float(self.game.result.winner == seat)

    def record(self) -> Record:
        record = record_of(self._log, self.names, event=f"Wuzi arena, game {self.scheduled.number}")
        if not self.forfeits:
            return record
        return replace(
            record, nodes=(*record.nodes[:-1], replace(record.nodes[-1], comment=self.forfeit_message))
        )

    @property
    def forfeit_message(self) -> str:
        return "\n".join(f"{self.names[seat]} forfeits: {cause}" for seat, cause in self.forfeits.items())

    @property
    def _now(self) -> int:
        return self._log[0].at + round(1000 * sum(self.seconds))

    async def _take_turn(self, seat: Seat, contestant: Contestant) -> None:
        began, refused, repeats = self.seconds[seat], None, 0
        # The rules' clocks do not run during the first moves, so for those `allowed` is the only limit.
        clocks = rules.clocks_at(self.game, self._now)
        allowed = clocks[seat] / 1000 if clocks else inf
        entrant = self.scheduled.entrants[seat]
        if (move_time := self._plan.move_time_of(entrant)) and self._plan.players[entrant] != HUMAN:
            allowed = min(allowed, move_time + self._plan.tolerance)
        while (time_limit := allowed - (self.seconds[seat] - began)) > 0:
            command = await self._ask(seat, contestant, time_limit)
            try:
                self._append(*rules.decide(self.game, seat, command, self._now))
            except Refusal as refusal:
                repeats, refused = repeats + 1 if command == refused else 1, command
                self._handle_illegal_move(seat, _explain_refusal(command, refusal), repeats)
            else:
                if self.game.result and self.game.result.reason == "timeout":
                    self.forfeits[seat] = "its clock ran out"
                return
        raise PlayerTimeout(self.names[seat], "it gave no legal answer in time")

    async def _ask(self, seat: Seat, contestant: Contestant, time_limit: float) -> Command:
        turn, asked_at = Turn.of(self.game, seat, self._now), time.perf_counter()
        try:
            return await contestant.act(turn, time_limit)
        finally:
            self.seconds[seat] += time.perf_counter() - asked_at
            self.answers[seat] += 1

    def _handle_illegal_move(self, seat: Seat, explanation: str, repeats: int) -> None:
        name = self.names[seat]
        if self._plan.illegal_loses:
            raise PlayerFailure(name, f"it made an illegal move. {explanation}")
        if repeats == MAX_REPEATS:
            raise PlayerFailure(name, f"it made the same illegal move {repeats} times. {explanation}")
        if not self._has_warned[seat]:
            self._has_warned[seat] = True
            self._say(
                f"Game {self.scheduled.number}: {name} made an illegal move, and is asked again."
                f" {explanation}"
            )

    def _draw_if_too_long(self) -> None:
        if self.game.result is None and len(self.game.plies) >= (self._plan.draw_after or inf):
            # Records have no reason for a referee's draw, and this is the nearest.
            clocks = rules.clocks_at(self.game, self._now)
            self._append(Ended(at=self._now, result=Result(None, "agreement"), clocks=clocks))

    def _end_by_forfeit(self, seat: Seat, failure: PlayerFailure) -> None:
        self.forfeits[seat] = failure.cause
        (ended,) = rules.decide(self.game, seat, Resign(), self._now)
        assert isinstance(ended, Ended)
        is_late = isinstance(failure, PlayerTimeout)
        self._append(replace(ended, result=Result(other(seat), "timeout")) if is_late else ended)

    def _append(self, *events: Event) -> None:
        for event in events:
            self.game = rules.apply(self.game, event)
        self._log += events


def _explain_refusal(command: Command, refusal: Refusal) -> str:
    if refusal.code == "pass_not_allowed":
        return f"It returned None, which is a pass. {refusal}"
    if refusal.code == "off_board" and isinstance(command, rules.Move) and command.point:
        return f"{tuple(command.point)} is off the board. Columns and rows count from 0."
    return str(refusal)
