"""Add puzzles, users' progress and ratings in them, and the wins that were missed in games."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0013"
down_revision = "0012"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)


def _rating_columns() -> list[sa.Column[float]]:
    return [sa.Column(name, sa.Double(), nullable=False) for name in ("rating", "deviation", "volatility")]


def upgrade() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", ID, primary_key=True),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("offered", sa.Boolean(), nullable=False),
        sa.Column("turned", sa.Boolean(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("goal", sa.Text(), nullable=False),
        sa.Column("themes", sa.Text(), nullable=False),
        *_rating_columns(),
        sa.Column("tried", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("solved", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.Column("solution", sa.Text(), nullable=False),
        sa.Column("setup", JSON, nullable=False),
    )
    op.create_index("puzzles_offered_rating_idx", "puzzles", ["offered", "rating"])
    op.create_table(
        "puzzle_progress",
        sa.Column("user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "puzzle_id", ID, sa.ForeignKey("puzzles.id", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("chosen_theme", sa.Text()),
        sa.Column("lines", sa.Text(), nullable=False),
        sa.Column("last_failure", sa.Text(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("hinted", sa.Boolean(), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.Column("tried_at", INSTANT),
        sa.Column("solved_at", INSTANT),
        sa.Column("number", sa.Integer()),
        sa.Column("rated_at", INSTANT),
        sa.Column("won", sa.Boolean()),
        sa.Column("puzzle_rating", sa.Integer()),
        sa.Column("rating_after", sa.Integer()),
        sa.Column("rating_change", sa.Integer()),
    )
    op.create_index(
        "puzzle_progress_user_id_number_idx", "puzzle_progress", ["user_id", "number"], unique=True
    )
    op.create_table(
        "puzzle_ratings",
        sa.Column("user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        *_rating_columns(),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("tried", "solved", "streak", "best_streak")
        ),
        sa.Column("rated_at", INSTANT, nullable=False),
        sa.CheckConstraint("deviation > 0 AND volatility > 0", name="uncertainty"),
    )
    op.create_table(
        "missed_win_searches",
        sa.Column("game_id", ID, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("review_key", sa.Text()),
        sa.Column("done", sa.Boolean(), nullable=False),
    )
    is_open = sa.text("NOT done")
    op.create_index(
        "missed_win_searches_review_key_idx",
        "missed_win_searches",
        ["review_key"],
        postgresql_where=is_open,
        sqlite_where=is_open,
    )
    op.create_table(
        "missed_wins",
        sa.Column("game_id", ID, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("move", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("puzzle_id", ID, sa.ForeignKey("puzzles.id"), nullable=False, index=True),
    )
