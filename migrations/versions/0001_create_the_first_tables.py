"""Create the first tables."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0001"
down_revision = None

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "heartbeats",
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("node", name=op.f("heartbeats_pkey")),
    )
    users = op.create_table(
        "users",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("guest", sa.Boolean(), nullable=False),
        sa.Column("computer_level", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("users_pkey")),
        sa.UniqueConstraint("name_key", name=op.f("users_name_key_key")),
        sa.UniqueConstraint("computer_level", name=op.f("users_computer_level_key")),
    )
    computer = {"guest": False, "created_at": datetime.now(UTC)}
    op.bulk_insert(
        users,
        [
            {
                "name": f"Computer-{level}",
                "name_key": f"computer-{level}",
                "computer_level": level,
                **computer,
            }
            for level in range(1, 9)
        ],
    )
    op.create_table(
        "computer_records",
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("level", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("computer_records_user_id_fkey")),
        sa.PrimaryKeyConstraint("user_id", "level", name=op.f("computer_records_pkey")),
    )
    op.create_table(
        "games",
        sa.Column("id", ID, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("opening", sa.Text(), nullable=False),
        sa.Column("fouls", sa.Text(), nullable=False),
        sa.Column("clock_initial", sa.Integer(), nullable=True),
        sa.Column("clock_increment", sa.Integer(), nullable=True),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("seat0_user_id", SERIAL, nullable=False),
        sa.Column("seat1_user_id", SERIAL, nullable=False),
        sa.Column("seat0_rating", sa.Integer(), nullable=True),
        sa.Column("seat1_rating", sa.Integer(), nullable=True),
        sa.Column("seat0_rating_change", sa.Integer(), nullable=True),
        sa.Column("seat1_rating_change", sa.Integer(), nullable=True),
        sa.Column("black_seat", sa.Integer(), nullable=False),
        sa.Column("rematch_of", ID, nullable=True),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=True),
        sa.Column("moves", sa.Text(), nullable=False),
        sa.CheckConstraint("(ended_at IS NULL) = (reason IS NULL)", name=op.f("games_ends_with_a_reason")),
        sa.CheckConstraint(
            "NOT rated OR seat0_user_id <> seat1_user_id", name=op.f("games_rated_needs_two_users")
        ),
        sa.CheckConstraint("black_seat IN (0, 1) AND winner IN (0, 1)", name=op.f("games_seats")),
        sa.ForeignKeyConstraint(["rematch_of"], ["games.id"], name=op.f("games_rematch_of_fkey")),
        sa.ForeignKeyConstraint(["seat0_user_id"], ["users.id"], name=op.f("games_seat0_user_id_fkey")),
        sa.ForeignKeyConstraint(["seat1_user_id"], ["users.id"], name=op.f("games_seat1_user_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("games_pkey")),
        sa.UniqueConstraint("rematch_of", name=op.f("games_rematch_of_key")),
    )
    op.create_index("games_ended_at_id_idx", "games", ["ended_at", "id"])
    op.create_index("games_seat0_user_id_ended_at_id_idx", "games", ["seat0_user_id", "ended_at", "id"])
    op.create_index("games_seat1_user_id_ended_at_id_idx", "games", ["seat1_user_id", "ended_at", "id"])

    op.create_table(
        "ratings",
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("played_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("deviation > 0 AND volatility > 0", name=op.f("ratings_uncertainty")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("ratings_user_id_fkey")),
        sa.PrimaryKeyConstraint("user_id", "rule", name=op.f("ratings_pkey")),
    )
    op.create_index("ratings_rule_rating_user_id_idx", "ratings", ["rule", "rating", "user_id"])

    op.create_table(
        "tokens",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("tokens_user_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("hash", name=op.f("tokens_pkey")),
    )
    op.create_index("tokens_user_id_idx", "tokens", ["user_id"])

    op.create_table(
        "game_events",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("event", sa.JSON().with_variant(postgresql.JSONB(), "postgresql"), nullable=False),
        sa.CheckConstraint("seq >= 1", name=op.f("game_events_seq_from_one")),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("game_events_game_id_fkey")),
        sa.PrimaryKeyConstraint("game_id", "seq", name=op.f("game_events_pkey")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rating_history",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("game_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name=op.f("rating_history_game_id_fkey")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("rating_history_user_id_fkey")),
        sa.PrimaryKeyConstraint("id", name=op.f("rating_history_pkey")),
    )
    op.create_index(
        "rating_history_game_id_user_id_idx", "rating_history", ["game_id", "user_id"], unique=True
    )
    op.create_index("rating_history_user_id_rule_id_idx", "rating_history", ["user_id", "rule", "id"])

    op.create_table(
        "seeks",
        sa.Column("id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("opponent_id", SERIAL, nullable=True),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("opening", sa.Text(), nullable=False),
        sa.Column("fouls", sa.Text(), nullable=False),
        sa.Column("clock_initial", sa.Integer(), nullable=True),
        sa.Column("clock_increment", sa.Integer(), nullable=True),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("computer_fallback", sa.Boolean(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("rematch_of", ID, nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["opponent_id"], ["users.id"], name=op.f("seeks_opponent_id_fkey"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["rematch_of"], ["games.id"], name=op.f("seeks_rematch_of_fkey")),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name=op.f("seeks_user_id_fkey"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("seeks_pkey")),
        sa.UniqueConstraint("rematch_of", name=op.f("seeks_rematch_of_key")),
    )
    op.create_index("seeks_kind_created_at_idx", "seeks", ["kind", "created_at"])
    op.create_index("seeks_opponent_id_idx", "seeks", ["opponent_id"])
    op.create_index("seeks_user_id_idx", "seeks", ["user_id"])
