"""Routes name the pages that the window can show, as URLs do in the browser client."""

from dataclasses import dataclass
from pathlib import Path

from wuzi.records import Record


@dataclass(frozen=True, slots=True)
class LobbyRoute:
    pass


@dataclass(frozen=True, slots=True)
class GameRoute:
    id: str


@dataclass(frozen=True, slots=True)
class InvitationRoute:
    id: str


@dataclass(frozen=True, slots=True)
class HistoryRoute:
    """Without a `player`, it shows the user's own history."""

    player: str | None = None


@dataclass(frozen=True, slots=True)
class LeaderboardRoute:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class ReplayRoute:
    """Pasted text has no `path`. `encoding` is the one that the user chose for the file."""

    records: list[Record]
    path: Path | None = None
    encoding: str | None = None


Route = LobbyRoute | GameRoute | InvitationRoute | HistoryRoute | LeaderboardRoute | ReplayRoute
