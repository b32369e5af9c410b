"""Add users' sets of puzzles, and clubs' homework."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0014"
down_revision = "0013"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "puzzle_sets",
        sa.Column("id", ID, primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        *_texts("title", "description"),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("updated_at", INSTANT, nullable=False),
    )
    op.create_table(
        "set_entries",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column(
            "set_id", ID, sa.ForeignKey("puzzle_sets.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("place", sa.Integer(), nullable=False),
        *_texts("name", "comment"),
        sa.Column("position", JSON),
        sa.Column("goal", sa.Text()),
        sa.Column("puzzle_id", ID, sa.ForeignKey("puzzles.id"), index=True),
        sa.Column("likeness", sa.Text()),
        sa.Column("rating", sa.Integer()),
        sa.Column("flaw", sa.Text()),
        sa.Column("phrases", JSON),
        sa.Column("number", sa.Integer()),
        sa.Column("side_guessed", sa.Boolean(), nullable=False),
        sa.Column("drawn", sa.Boolean(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "homework",
        sa.Column("id", ID, primary_key=True),
        sa.Column("club_id", ID, sa.ForeignKey("clubs.id"), nullable=False),
        sa.Column("set_id", ID, sa.ForeignKey("puzzle_sets.id", ondelete="SET NULL"), index=True),
        sa.Column("set_revision", sa.Integer(), nullable=False),
        *_texts("title", "description"),
        sa.Column("assigned_at", INSTANT, nullable=False),
        sa.Column("due", INSTANT, nullable=False),
    )
    op.create_index("homework_club_id_due_idx", "homework", ["club_id", "due"])
    op.create_table(
        "homework_puzzles",
        sa.Column("puzzle_id", ID, sa.ForeignKey("puzzles.id"), primary_key=True),
        sa.Column(
            "homework_id", ID, sa.ForeignKey("homework.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("place", sa.Integer(), nullable=False),
        *_texts("name", "comment"),
        sa.Column("copy_of", ID, nullable=False),
    )
