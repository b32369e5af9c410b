"""Add tournaments, and the operator's views of them."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0009"
down_revision = "0008"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)

VIEWS = {
    "tournament_list": """
        SELECT t.id, t.name, d.name AS director, t.format, t.status, t.round, t.rounds,
               t.player_count AS players, t.playing AS open_boards, t.paused, t.obstacle,
               t.rule, t.opening, t.rated, t.starts_at, t.next_round_at, t.started_at, t.ended_at
        FROM tournaments t JOIN users d ON d.id = t.director_id""",
    "tournament_standings": """
        SELECT t.id AS tournament_id, t.name AS tournament, e.rank, u.name, e.score, e.tiebreaks,
               e.rating, e.seed, e.status
        FROM tournament_entrants e
        JOIN tournaments t ON t.id = e.tournament_id
        JOIN users u ON u.id = e.user_id
        WHERE e.seed IS NOT NULL OR e.status = 'active' """,
    "tournament_results": """
        SELECT b.tournament_id, b.round, b.number AS board, p0.name AS seat0, p1.name AS seat1,
               b.seat0_score, b.seat1_score, b.outcome, b.corrected, b.game_id
        FROM tournament_boards b
        JOIN users p0 ON p0.id = b.seat0_user_id
        LEFT JOIN users p1 ON p1.id = b.seat1_user_id""",
}


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("opening", sa.Text(), nullable=False),
        sa.Column("fouls", sa.Text(), nullable=False),
        sa.Column("clock_initial", sa.Integer()),
        sa.Column("clock_increment", sa.Integer()),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("setup", JSON),
        sa.Column("rounds", sa.Integer()),
        sa.Column("options", JSON, nullable=False),
        sa.Column("director_id", SERIAL, nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("playing", sa.Integer(), nullable=False),
        sa.Column("player_count", sa.Integer(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("obstacle", sa.Text()),
        sa.Column("fixed", JSON, nullable=False),
        sa.Column("log_length", sa.Integer(), nullable=False),
        sa.Column("ranked_version", sa.Integer(), server_default="0", nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.Column("starts_at", INSTANT),
        sa.Column("next_round_at", INSTANT),
        sa.Column("due_at", INSTANT),
        sa.Column("started_at", INSTANT),
        sa.Column("ended_at", INSTANT),
        sa.ForeignKeyConstraint(["director_id"], ["users.id"], name="tournaments_director_id_fkey"),
        sa.PrimaryKeyConstraint("id", name="tournaments_pkey"),
    )
    op.create_index("tournaments_created_at_id_idx", "tournaments", ["created_at", "id"])
    op.create_index("tournaments_director_id_idx", "tournaments", ["director_id"])
    op.create_index(
        "tournaments_due_at_idx",
        "tournaments",
        ["due_at"],
        postgresql_where=sa.text("due_at IS NOT NULL"),
        sqlite_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(
        "tournaments_ranked_version_idx",
        "tournaments",
        ["ranked_version"],
        postgresql_where=sa.text("round > 0 AND ranked_version < version"),
        sqlite_where=sa.text("round > 0 AND ranked_version < version"),
    )
    op.create_index("tournaments_status_ended_at_id_idx", "tournaments", ["status", "ended_at", "id"])

    op.create_table(
        "tournament_boards",
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("round", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("seat0_user_id", SERIAL, nullable=False),
        sa.Column("seat1_user_id", SERIAL),
        sa.Column("computer_seat", sa.Integer()),
        sa.Column("game_id", ID),
        sa.Column("seat0_score", sa.Double()),
        sa.Column("seat1_score", sa.Double()),
        sa.Column("outcome", sa.Text()),
        sa.Column("over_the_board", sa.Boolean(), nullable=False),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.Column("fixed", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "(outcome IS NULL) = (seat0_score IS NULL) AND (outcome IS NULL) = (seat1_score IS NULL)",
            name="tournament_boards_scores_with_an_outcome",
        ),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="tournament_boards_game_id_fkey"),
        sa.ForeignKeyConstraint(["seat0_user_id"], ["users.id"], name="tournament_boards_seat0_user_id_fkey"),
        sa.ForeignKeyConstraint(["seat1_user_id"], ["users.id"], name="tournament_boards_seat1_user_id_fkey"),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="tournament_boards_tournament_id_fkey"
        ),
        sa.PrimaryKeyConstraint("tournament_id", "round", "number", name="tournament_boards_pkey"),
        sa.UniqueConstraint("game_id", name="tournament_boards_game_id_key"),
    )
    op.create_index("tournament_boards_seat0_user_id_idx", "tournament_boards", ["seat0_user_id"])
    op.create_index("tournament_boards_seat1_user_id_idx", "tournament_boards", ["seat1_user_id"])

    op.create_table(
        "tournament_chat_lines",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="tournament_chat_lines_tournament_id_fkey"
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.id"], name="tournament_chat_lines_user_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="tournament_chat_lines_pkey"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "tournament_chat_lines_tournament_id_id_idx", "tournament_chat_lines", ["tournament_id", "id"]
    )
    op.create_index("tournament_chat_lines_user_id_idx", "tournament_chat_lines", ["user_id"])

    op.create_table(
        "tournament_entrants",
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer()),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Integer()),
        sa.Column("rank", sa.Integer()),
        sa.Column("score", sa.Double()),
        sa.Column("tiebreaks", JSON),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="tournament_entrants_tournament_id_fkey"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="tournament_entrants_user_id_fkey"),
        sa.PrimaryKeyConstraint("tournament_id", "user_id", name="tournament_entrants_pkey"),
    )
    op.create_index("tournament_entrants_user_id_idx", "tournament_entrants", ["user_id"])

    op.create_table(
        "tournament_helpers",
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="tournament_helpers_tournament_id_fkey"
        ),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="tournament_helpers_user_id_fkey"),
        sa.PrimaryKeyConstraint("tournament_id", "user_id", name="tournament_helpers_pkey"),
    )
    op.create_index("tournament_helpers_user_id_idx", "tournament_helpers", ["user_id"])

    op.create_table(
        "tournament_log",
        sa.Column("tournament_id", ID, nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("by_id", SERIAL),
        sa.Column("author_id", SERIAL),
        sa.Column("round", sa.Integer()),
        sa.Column("board", sa.Integer()),
        sa.Column("player0_id", SERIAL),
        sa.Column("player1_id", SERIAL),
        sa.Column("scores", JSON),
        sa.Column("previous", JSON),
        sa.Column("text", sa.Text()),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name="tournament_log_tournament_id_fkey"
        ),
        sa.PrimaryKeyConstraint("tournament_id", "id", name="tournament_log_pkey"),
    )
    op.create_index("tournament_log_author_id_idx", "tournament_log", ["author_id"])
    op.create_index(
        "tournament_log_tournament_id_kind_id_idx", "tournament_log", ["tournament_id", "kind", "id"]
    )

    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")
