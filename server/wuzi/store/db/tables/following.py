"""Whom each user follows, and whose challenges they accept."""

from sqlalchemy import CheckConstraint, Column, ForeignKey, Table, Text

from wuzi.store.db.tables.columns import PERSONAL, metadata

follows = Table(
    "follows",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    Column(
        "followed_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
)

# A user with no row accepts everyone's challenges.
challenge_settings = Table(
    "challenge_settings",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    Column("accept_from", Text, nullable=False),
    CheckConstraint("accept_from IN ('everyone', 'followed', 'nobody')", name="accept_from"),
)
