"""The trees that studies' chapters began with, as pages that never change."""

from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, Table, Text

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Serial, metadata

# A file that is being imported. Its node moves `heard_at` on for as long as it works on it.
study_imports = Table(
    "study_imports",
    metadata,
    Column("id", Id, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("study_id", Id, nullable=False),
    Column("name", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("percent", Integer, nullable=False),
    Column("heard_at", Instant, nullable=False),
)

# `import_id` outlives its import, until a sweep has found whether a chapter took the tree.
study_trees = Table(
    "study_trees",
    metadata,
    Column("id", Id, primary_key=True),
    Column("nodes", Integer, nullable=False),
    Column("bytes", Serial, nullable=False),
    Column("import_id", Id, index=True),
)

study_pages = Table(
    "study_pages",
    metadata,
    Column("tree_id", ForeignKey("study_trees.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
