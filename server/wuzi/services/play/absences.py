"""What a game must record about its players' leaving, and about their coming back after an outage."""

from collections.abc import Iterator
from dataclasses import dataclass

from wuzi.rules import SEATS, Game, Seat
from wuzi.services.node.presence import GRACE, Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.feed import GameFeed
from wuzi.store.games import Summary

# How long a player's clock waits for them after an outage.
HOLD = 60_000


@dataclass(kw_only=True)
class Absences:
    presence: Presence
    feed: GameFeed
    time: TimeSource

    def to_await(self, summary: Summary) -> tuple[Seat, ...]:
        """The people who are not known to be in the game as it resumes."""
        return tuple(
            seat
            for seat, player in zip(SEATS, summary.players, strict=True)
            if not player.user.is_computer and not self.presence.is_surely_online(player.user.id, summary.id)
        )

    def news(self, summary: Summary, game: Game, *, is_kept: bool) -> Iterator[tuple[Seat, bool]]:
        """Each seat that the game has wrong, and whether its player is present.

        Nodes may disagree for a moment about who is online. So only the node that runs the game's clock acts
        on presence reported by other nodes.
        """
        presence, now = self.presence, self.time.now()
        if not game.is_live or game.result is not None:
            return
        # A player needs a moment to get to a game that has just started.
        can_leave = is_kept and not game.solo and now >= summary.started_at + GRACE
        for seat, user_id in zip(SEATS, summary.user_ids, strict=True):
            if (awaited_since := game.awaited_since[seat]) is not None:
                # Being connected is not enough: the player must have been shown the game.
                if self.feed.is_watched_by(summary.id, user_id):
                    yield seat, True
                elif is_kept and now >= awaited_since + HOLD:
                    yield seat, presence.is_online(user_id, summary.id)
            elif game.away_since[seat] is not None:
                if (presence.is_online if is_kept else presence.is_here)(user_id, summary.id):
                    yield seat, True
            elif (
                can_leave
                and presence.is_gone(user_id, summary.id)
                and not summary.players[seat].user.is_computer
            ):
                yield seat, False


def hold_ends(game: Game) -> int | None:
    first, second = game.awaited_since
    since = first or second  # one event sets both
    return since and since + HOLD
