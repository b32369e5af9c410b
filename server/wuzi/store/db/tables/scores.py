"""Ratings and tallies, which can all be worked out again from the games."""

from typing import NamedTuple

from sqlalchemy import (
    Boolean,
    CheckConstraint,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from wuzi.store.db.tables.columns import PERSONAL, Instant, Serial, metadata


def _tally_columns() -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in ("wins", "draws", "losses")]


class Ladder(NamedTuple):
    """The tables of one kind of rating."""

    ratings: Table
    history: Table


def _ladder(prefix: str) -> Ladder:
    ratings = Table(
        f"{prefix}ratings",
        metadata,
        Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
        Column("rule", Text, primary_key=True),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        *_tally_columns(),
        Column("played_at", Instant, nullable=False),
        # A copy of the user's, so that each leaderboard is one walk down the index.
        Column("bot", Boolean, nullable=False, server_default=false()),
        CheckConstraint("deviation > 0 AND volatility > 0", name="uncertainty"),
        Index(None, "rule", "bot", "rating", "user_id"),
    )
    history = Table(
        f"{prefix}rating_history",
        metadata,
        Column("id", Serial, primary_key=True),
        Column("game_id", ForeignKey("games.id"), nullable=False),
        Column("user_id", ForeignKey("users.id"), nullable=False),
        Column("rule", Text, nullable=False),
        Column("at", Instant, nullable=False),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Column("change", Integer, nullable=False),
        Index(None, "game_id", "user_id", unique=True),
        Index(None, "user_id", "rule", "id"),
    )
    return Ladder(ratings, history)


# Players may study during a slow game, so those are rated apart.
LADDERS = LIVE, SLOW = _ladder(""), _ladder("slow_")
ratings, rating_history = LIVE

computer_records = Table(
    "computer_records",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
    Column("level", Integer, primary_key=True, autoincrement=False),
    *_tally_columns(),
)

results = Table(
    "results",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
    Column("rule", Text, primary_key=True),
    Column("color", Text, primary_key=True),
    *_tally_columns(),
)
