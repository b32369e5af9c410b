"""The guard on analysis, and evidence of engine use."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from wuzi.store.db.tables.columns import PERSONAL, Instant, Json, Serial, metadata, partial_index

# In a cluster, the position of each running game that bars the engine. Ended games are swept out.
guarded_positions = Table(
    "guarded_positions",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("fingerprint", BigInteger, index=True),
)

EVIDENCE_IS_UNFINISHED = "done < total"

# `samples` lists the games to measure, each with its players, and `done` of them have been.
evidence_requests = Table(
    "evidence_requests",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("tournament_id", ForeignKey("tournaments.id")),
    Column("rule", Text),
    Column("rating", Integer),
    Column("samples", Json, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    partial_index("id", EVIDENCE_IS_UNFINISHED),
    sqlite_autoincrement=True,
)

game_measures = Table(
    "game_measures",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
    Column("method", Text, nullable=False),
    Column("measures", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
)
