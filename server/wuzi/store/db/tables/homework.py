"""Sets of puzzles, and homework. Each entry and each piece of homework has rows of its own in `puzzles`."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Json, Serial, metadata

# `revision` grows whenever what a solver sees of the set changes.
puzzle_sets = Table(
    "puzzle_sets",
    metadata,
    Column("id", Id, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("title", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("updated_at", Instant, nullable=False),
)

# An entry with neither a puzzle nor a flaw is waiting to be checked.
set_entries = Table(
    "set_entries",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("set_id", ForeignKey("puzzle_sets.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("place", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("comment", Text, nullable=False),
    Column("position", Json),
    Column("goal", Text),
    Column("puzzle_id", ForeignKey("puzzles.id"), index=True),
    # Equal for all rotations and reflections of a puzzle.
    Column("likeness", Text),
    Column("rating", Integer),
    Column("flaw", Text),
    Column("phrases", Json),
    Column("number", Integer),
    Column("side_guessed", Boolean, nullable=False),
    Column("drawn", Boolean, nullable=False),
    sqlite_autoincrement=True,  # removing an entry twice must not remove a later one
)

# A copy of a set as it was at `set_revision`, which outlives the set.
homework = Table(
    "homework",
    metadata,
    Column("id", Id, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("set_id", ForeignKey("puzzle_sets.id", ondelete="SET NULL"), index=True),
    Column("set_revision", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("description", Text, nullable=False),
    Column("assigned_at", Instant, nullable=False),
    Column("due", Instant, nullable=False),
    Index(None, "club_id", "due"),
)

# `copy_of` is the set's puzzle. It is no key, since that may go.
homework_puzzles = Table(
    "homework_puzzles",
    metadata,
    Column("puzzle_id", ForeignKey("puzzles.id"), primary_key=True),
    Column("homework_id", ForeignKey("homework.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("place", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("comment", Text, nullable=False),
    Column("copy_of", Id, nullable=False),
)
