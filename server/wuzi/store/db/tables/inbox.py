"""The inbox's news. Its other items are read from the tables of the features that they are about."""

from sqlalchemy import Column, ForeignKey, Table, Text

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Json, metadata

inbox_news = Table(
    "inbox_news",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    # A game that has ended, or a seek that closed without one.
    Column("subject_id", Id, primary_key=True),
    Column("at", Instant, nullable=False),
    # The rest is null for a game.
    Column("seek_kind", Text),
    Column("opponent_id", ForeignKey("users.id", ondelete="CASCADE"), index=True),
    Column("reason", Text),
    Column("cause", Text),
    Column("settings", Json),
)
