"""What the window can show. Pages lead to each other through these, as the browser's do through URLs."""

from dataclasses import dataclass
from pathlib import Path

from wuzi.records import Record


@dataclass(frozen=True, slots=True)
class Lobby:
    pass


@dataclass(frozen=True, slots=True)
class AtGame:
    id: str


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str


@dataclass(frozen=True, slots=True)
class History:
    """With no `player`, one's own."""

    player: str | None = None


@dataclass(frozen=True, slots=True)
class Leaderboard:
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Replay:
    """Pasted text has no `path`."""

    records: list[Record]
    path: Path | None = None


Place = Lobby | AtGame | Invitation | History | Leaderboard | Replay
