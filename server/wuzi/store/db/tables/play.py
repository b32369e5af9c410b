"""Games and their logs, and what leads to them or follows them."""

from sqlalchemy import (
    BigInteger,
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
    text,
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


def _of_unfinished(*columns: str) -> Index:
    """It begins with `ended_at`, or SQLite would prefer that column's own index."""
    where = text("ended_at IS NULL")
    return Index(None, "ended_at", *columns, postgresql_where=where, sqlite_where=where)


games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    *settings_columns(),
    Column("seat0_user_id", ForeignKey("users.id"), nullable=False),
    Column("seat1_user_id", ForeignKey("users.id"), nullable=False),
    Column("seat0_rating", Integer),
    Column("seat1_rating", Integer),
    Column("seat0_rating_change", Integer),
    Column("seat1_rating_change", Integer),
    Column("black_seat", Integer, nullable=False),
    Column("rematch_of", ForeignKey("games.id"), unique=True),
    Column("started_at", Instant, nullable=False),
    Column("ended_at", Instant),
    Column("winner", Integer),
    Column("reason", Text),
    Column("moves", Text, nullable=False),
    Column("keeper", Text),
    Column("origin", Text, nullable=False, server_default="lobby"),
    Column("origin_id", Text),
    Column("voided", Boolean, nullable=False, server_default=false()),
    Column("opening_name", Text),
    CheckConstraint("black_seat IN (0, 1) AND winner IN (0, 1)", name="seats"),
    CheckConstraint("(ended_at IS NULL) = (reason IS NULL)", name="ends_with_a_reason"),
    CheckConstraint("NOT rated OR seat0_user_id <> seat1_user_id", name="rated_needs_two_users"),
    Index(None, "ended_at", "id"),
    Index(None, "seat0_user_id", "ended_at", "id"),
    Index(None, "seat1_user_id", "ended_at", "id"),
    Index(None, "seat0_user_id", "seat1_user_id", "ended_at"),
    Index(None, "rule", "ended_at", "id"),
    Index(None, "opening_name", "ended_at", "id"),
    partial_index("keeper", "keeper IS NOT NULL"),
    partial_index("started_at", "ended_at IS NULL"),
    # So that no regular job reads the slow games, of which very many may be unfinished.
    _of_unfinished("clock_days", "started_at"),
    _of_unfinished("origin", "clock_days"),
)

# Where each unfinished slow or untimed game between two people stands, as of its last event.
turns = Table(
    "turns",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("began_at", Instant, nullable=False),
    # The latest open offer of the player who is to act: "draw" or "undo".
    Column("offer", Text),
    # The rest is for slow games. `due` is the deadline in epoch milliseconds, less all outages before the
    # last event. So an outage moves every deadline without changing a row.
    Column("due", BigInteger),
    Column("position_key", BigInteger),
    Column("fingerprint", BigInteger),
    # The fingerprint again, if the engine may help nobody with it.
    Column("guarded", BigInteger),
    Index(None, "due", "game_id"),
    partial_index("guarded", "guarded IS NOT NULL"),
)

game_events = Table(
    "game_events",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("event", Json, nullable=False),
    CheckConstraint("seq >= 1", name="seq_from_one"),
    sqlite_with_rowid=False,
)

notice_handlers = Table("notice_handlers", metadata, Column("name", Text, primary_key=True))

# Triggers on `games` add a row for each handler when a game ends or is voided.
game_notices = Table(
    "game_notices",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("handler", ForeignKey("notice_handlers.name", ondelete="CASCADE"), nullable=False),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("retry_at", Instant),
    Index(None, "handler", "id"),
    Index(None, "game_id", "handler"),
    sqlite_autoincrement=True,  # a node that is late must not mistake a new notice for the one that it read
)

chat_lines = Table(
    "chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("room", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "game_id", "room", "id"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("opponent_id", ForeignKey("users.id", ondelete="CASCADE"), index=True),
    *settings_columns(),
    Column("seat", Integer),
    Column("computer_fallback", Boolean, nullable=False),
    Column("bots", Boolean, nullable=False, server_default=false()),
    Column("exclusive", Boolean, nullable=False, server_default=false()),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("rematch_of", ForeignKey("games.id"), unique=True),
    Column("created_at", Instant, nullable=False),
    Column("expires_at", Instant),
    Index(None, "kind", "created_at"),
    Index(None, "expires_at", "kind", "created_at"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("key", Text, primary_key=True),
    Column("review", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
)
