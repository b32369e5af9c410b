"""Add saved studies."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INSTANT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add_trees()


def _add_trees() -> None:
    op.create_table(
        "study_imports",
        sa.Column("id", ID, primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("study_id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("heard_at", INSTANT, nullable=False),
    )
    op.create_table(
        "study_trees",
        sa.Column("id", ID, primary_key=True),
        sa.Column("nodes", sa.Integer(), nullable=False),
        sa.Column("bytes", SERIAL, nullable=False),
        sa.Column("import_id", ID, sa.ForeignKey("study_imports.id", ondelete="SET NULL"), index=True),
    )
    op.create_table(
        "study_pages",
        sa.Column("tree_id", ID, sa.ForeignKey("study_trees.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
