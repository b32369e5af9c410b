"""Add evidence of engine use, and the positions that nodes share for the guard on analysis."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0012"
down_revision = "0011"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "guarded_positions",
        sa.Column("game_id", ID, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("fingerprint", sa.BigInteger(), index=True),
    )
    op.create_table(
        "evidence_requests",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("tournament_id", ID, sa.ForeignKey("tournaments.id")),
        sa.Column("rule", sa.Text()),
        sa.Column("rating", sa.Integer()),
        sa.Column("samples", JSON, nullable=False),
        sa.Column("done", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
        sqlite_autoincrement=True,
    )
    unfinished = sa.text("done < total")
    op.create_index(
        "evidence_requests_id_idx",
        "evidence_requests",
        ["id"],
        postgresql_where=unfinished,
        sqlite_where=unfinished,
    )
    op.create_table(
        "game_measures",
        sa.Column("game_id", ID, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("measures", JSON, nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
    )
