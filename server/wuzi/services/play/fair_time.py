"""Keeping the server's own delays off one game's clocks.

A command counts from when it arrived, and the next turn from when it was shown.
"""

from typing import NamedTuple

from wuzi.rules import Command, Game
from wuzi.rules.game import changed

# A longer delay in showing a turn is refunded in the log, where other nodes and restarts find it. A shorter
# one is only remembered, which saves every move a second commit.
WORTH_LOGGING = 500


class _Failed(NamedTuple):
    user_id: int
    command: Command
    arrived: int


class FairTime:
    def __init__(self) -> None:
        # How long after it began by the log the present turn was shown.
        self.delay = 0
        self.must_log_delay = False
        self._clock_set_at = 0
        self._failed: _Failed | None = None

    def turn_shown(self, game: Game, now: int) -> None:
        is_charged = game.clocks is not None and not game.is_slow and game.result is None
        self.delay = max(0, now - game.turn_began) if is_charged else 0

    def committed_here(self) -> bool:
        """The node that committed a turn is the one to log its delay. Gives whether there is one to log."""
        self.must_log_delay = self.delay >= WORTH_LOGGING
        return self.must_log_delay

    def advance(self, before: Game, after: Game, now: int) -> None:
        if after.version != before.version:
            self._failed = None
        if after.turn_began == before.turn_began:
            return
        self._clock_set_at = after.updated_at
        if after.version != before.version and after.turn_began == after.updated_at:
            self.turn_shown(after, now)
        else:
            self.delay, self.must_log_delay = 0, False  # a refund has covered it

    def as_shown(self, game: Game) -> Game:
        return changed(game, {"turn_began": game.turn_began + self.delay}) if self.delay else game

    def counts_from(self, arrived: int) -> int:
        """A command that waited through an outage must not count from before the outage's refund."""
        return max(arrived, self._clock_set_at)

    def note_failure(self, user_id: int, command: Command, arrived: int) -> None:
        """The database was away when the player to move sent this."""
        self._failed = _Failed(user_id, command, arrived)

    def first_arrival(self, user_id: int, command: Command, arrived: int) -> int:
        """A command that is sent again after a failure counts from its first arrival."""
        failed = self._failed
        return failed.arrived if failed and failed[:2] == (user_id, command) else arrived

    def no_later_than_failure(self, since: int) -> int:
        """Heartbeats can go on while a command fails, so an outage may be older than they say."""
        return min(since, self._failed.arrived) if self._failed else since
