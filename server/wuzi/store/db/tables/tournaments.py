"""Tournaments."""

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
)

from wuzi.store.db.tables.columns import (
    PERSONAL,
    Id,
    Instant,
    Json,
    Serial,
    metadata,
    partial_index,
    settings_columns,
)

RANKS_ARE_BEHIND = "round > 0 AND ranked_version < version"

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    *settings_columns(),
    Column("rounds", Integer),
    Column("options", Json, nullable=False),
    Column("director_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("club_id", Id, index=True),
    Column("code", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("playing", Integer, nullable=False),
    Column("player_count", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("obstacle", Text),
    Column("fixed", Json, nullable=False),
    Column("log_length", Integer, nullable=False),
    # The version from which the entrants' ranks, scores and tie-breaks were worked out.
    Column("ranked_version", Integer, nullable=False, server_default="0"),
    Column("created_at", Instant, nullable=False),
    Column("starts_at", Instant),
    Column("next_round_at", Instant),
    Column("due_at", Instant),
    Column("started_at", Instant),
    Column("ended_at", Instant),
    Index(None, "status", "ended_at", "id"),
    Index(None, "created_at", "id"),
    partial_index("due_at", "due_at IS NOT NULL"),
    partial_index("ranked_version", RANKS_ARE_BEHIND),
)

tournament_helpers = Table(
    "tournament_helpers",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True, info=PERSONAL),
)

tournament_entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
    Column("status", Text, nullable=False),
    Column("rating", Integer),
    Column("number", Integer, nullable=False),
    Column("seed", Integer),
    Column("rank", Integer),
    Column("score", Double),
    Column("tiebreaks", Json),
)

tournament_boards = Table(
    "tournament_boards",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # The tournament's version when this row last changed.
    Column("version", Integer, nullable=False),
    Column("seat0_user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("seat1_user_id", ForeignKey("users.id"), index=True),
    Column("computer_seat", Integer),
    Column("game_id", ForeignKey("games.id"), unique=True),
    Column("seat0_score", Double),
    Column("seat1_score", Double),
    Column("outcome", Text),
    Column("over_the_board", Boolean, nullable=False),
    Column("corrected", Boolean, nullable=False),
    Column("fixed", Boolean, nullable=False),
    CheckConstraint(
        "(outcome IS NULL) = (seat0_score IS NULL) AND (outcome IS NULL) = (seat1_score IS NULL)",
        name="scores_with_an_outcome",
    ),
)

tournament_log = Table(
    "tournament_log",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Instant, nullable=False),
    Column("kind", Text, nullable=False),
    Column("by_id", Serial),
    # Set for a message, which goes with its writer's account. A director's other acts stay.
    Column("author_id", Serial, index=True, info=PERSONAL),
    Column("round", Integer),
    Column("board", Integer),
    Column("player0_id", Serial),
    Column("player1_id", Serial),
    Column("scores", Json),
    Column("previous", Json),
    Column("text", Text),
    Index(None, "tournament_id", "kind", "id"),
)

tournament_chat_lines = Table(
    "tournament_chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "tournament_id", "id"),
    sqlite_autoincrement=True,
)
