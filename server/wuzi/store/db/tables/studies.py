"""Saved studies. A chapter is a packed tree in `study_trees`, and the rows of the nodes that were edited."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    Table,
    Text,
)

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Json, Serial, metadata

# `bytes` is the sum of its chapters'.
studies = Table(
    "studies",
    metadata,
    Column("id", Id, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("by_link", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("bytes", BigInteger, nullable=False),
    Column("updated_at", Instant, nullable=False),
)

# A study is shared with a club for as long as its owner is a member.
study_clubs = Table(
    "study_clubs",
    metadata,
    Column("study_id", ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
    Column("club_id", Id, nullable=False),
    Column("user_id", Serial, nullable=False),
    Column("editors", Text, nullable=False),
    ForeignKeyConstraint(
        ["club_id", "user_id"], ["club_members.club_id", "club_members.user_id"], ondelete="CASCADE"
    ),
    Index(None, "club_id", "user_id"),
)

# One with no study has been deleted, and its rows are being swept away a few at a time.
study_chapters = Table(
    "study_chapters",
    metadata,
    Column("id", Id, primary_key=True),
    Column("study_id", ForeignKey("studies.id", ondelete="SET NULL"), index=True),
    Column("place", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("rule", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("opening", Text, nullable=False),
    Column("tree_id", ForeignKey("study_trees.id"), nullable=False, index=True),
    Column("version", Integer, nullable=False),
    Column("next_node", Integer, nullable=False),
    Column("edited_nodes", Integer, nullable=False),
    # The number of the edit that undo would take back. Those above it can be redone.
    Column("last_edit", Integer, nullable=False),
    Column("recent_ids", Json, nullable=False),
    Column("bytes", BigInteger, nullable=False),
    # The JSON of its record, without the tree.
    Column("heading", Text, nullable=False),
)

# A row hides the packed tree's node with the same id. Every ancestor of a row has a row too.
study_nodes = Table(
    "study_nodes",
    metadata,
    Column("chapter_id", ForeignKey("study_chapters.id"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("parent", Integer),
    Column("position_key", BigInteger, nullable=False),
    Column("bytes", Integer, nullable=False),
    Column("node", Text, nullable=False),
    Index(None, "chapter_id", "parent"),
    Index(None, "chapter_id", "position_key", "id"),
)

# `nodes` are the rows that undoing the edit, or redoing it, would put in place. `cut` is what it deleted.
study_edits = Table(
    "study_edits",
    metadata,
    Column("chapter_id", ForeignKey("study_chapters.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("op", Text, nullable=False),
    Column("bytes", Integer, nullable=False),
    Column("cut", Json, nullable=False),
    Column("place", Json, nullable=False),
    Column("nodes", Text, nullable=False),
)
