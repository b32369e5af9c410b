"""Add slow games and their ratings, whose turn it is, outages, and seeks that wait."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INSTANT = sa.DateTime(timezone=True)

ONE_MORE_GAME = "NEW.wins + NEW.draws + NEW.losses = OLD.wins + OLD.draws + OLD.losses + 1"
IS_ERASED = "EXISTS (SELECT 1 FROM users WHERE id = OLD.user_id AND deleted)"
FROM_GAMES = "Ratings come from games. Use wuzi admin void"
# The table, the statement, when it is allowed even so, and what the operator is told.
GUARDS = [
    ("games", "UPDATE OF clock_days", "FALSE", "The players and settings of a game never change"),
    ("slow_ratings", "UPDATE", ONE_MORE_GAME, FROM_GAMES),
    ("slow_ratings", "DELETE", IS_ERASED, FROM_GAMES),
    ("slow_rating_history", "UPDATE", "FALSE", FROM_GAMES),
    ("slow_rating_history", "DELETE", "FALSE", FROM_GAMES),
]

SEATED = "JOIN users a ON a.id = g.seat0_user_id JOIN users b ON b.id = g.seat1_user_id"
DEADLINE = "(t.due + (SELECT coalesce(max(total), 0) FROM outages)) / 1000.0"
# Released views keep their columns, and gain new ones at the end.
CHANGED_VIEWS = {
    "live_games": f"""
        SELECT g.id, a.name AS seat0, b.name AS seat1, g.rule, g.size, g.opening, g.rated,
               g.clock_initial, g.clock_increment, g.started_at, g.keeper,
               (SELECT max(seq) FROM game_events WHERE game_id = g.id) AS events
        FROM games g {SEATED}
        WHERE g.ended_at IS NULL AND g.clock_days IS NULL""",
    "game_results": """
        SELECT g.id, g.ended_at, black.name AS black, white.name AS white,
               CASE WHEN g.voided OR g.reason IN ('aborted', 'abandoned') THEN 'void'
                    WHEN g.winner IS NULL THEN 'draw'
                    WHEN g.winner = g.black_seat THEN 'black' ELSE 'white' END AS result,
               g.reason, g.rule, g.size, g.opening, g.rated, g.moves, g.clock_days
        FROM games g
        JOIN users black ON black.id = CASE g.black_seat WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
        JOIN users white ON white.id = CASE g.black_seat WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END
        WHERE g.ended_at IS NOT NULL""",
}
# `days` is whether the games' `clock_days` is null or not.
SUSPICIOUS = """
    SELECT * FROM (
        SELECT w.name AS winner, l.name AS loser, g.rule, count(*) AS wins,
               sum(CASE WHEN length(g.moves) - length(replace(g.moves, ' ', '')) < 11 THEN 1 ELSE 0 END)
                   AS short_wins,
               (SELECT count(*) FROM games r
                WHERE r.rated AND NOT r.voided AND r.rule = g.rule AND r.clock_days {days} AND (
                   (r.seat0_user_id = w.id AND r.seat1_user_id = l.id AND r.winner = 1) OR
                   (r.seat0_user_id = l.id AND r.seat1_user_id = w.id AND r.winner = 0))) AS losses,
               sum(CASE g.winner WHEN 0 THEN g.seat0_rating_change ELSE g.seat1_rating_change END) AS gained,
               coalesce(w.owner_id, w.id) = coalesce(l.owner_id, l.id) AS same_owner,
               max(g.ended_at) AS last_win
        FROM games g
        JOIN users w ON w.id = CASE g.winner WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
        JOIN users l ON l.id = CASE g.winner WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END
        WHERE g.rated AND NOT g.voided AND g.winner IS NOT NULL AND g.clock_days {days}
        GROUP BY w.id, l.id, g.rule
    ) AS pairs
    WHERE short_wins >= 3 OR (wins >= 5 AND wins >= 9 * losses) OR (same_owner AND wins >= 3)"""
SLOW_GAMES = f"""
    SELECT g.id, a.name AS seat0, b.name AS seat1, g.rule, g.size, g.opening, g.rated, g.clock_days,
           g.started_at, t.seat AS to_move, {{deadline}} AS deadline
    FROM turns t JOIN games g ON g.id = t.game_id {SEATED}
    WHERE t.due IS NOT NULL"""


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    for table in "games", "seeks", "tournaments":
        op.add_column(table, sa.Column("clock_days", sa.Integer()))
    op.add_column("seeks", sa.Column("expires_at", INSTANT))
    add_index("seeks", "expires_at", "kind", "created_at")
    add_index("games", "ended_at", "clock_days", "started_at", where="ended_at IS NULL")
    add_index("games", "ended_at", "origin", "clock_days", where="ended_at IS NULL")
    add_turns()
    add_ratings()
    add_guards(is_sqlite)

    changed = CHANGED_VIEWS | {"suspicious_ratings": SUSPICIOUS.format(days="IS NULL")}
    for name, query in changed.items():
        if is_sqlite:
            op.execute(f"DROP VIEW {name}")
        # Replacing keeps an operator's grants, and the views that they have built on these.
        op.execute(f"CREATE {'' if is_sqlite else 'OR REPLACE '}VIEW {name} AS {query}")
    deadline = f"datetime({DEADLINE}, 'unixepoch')" if is_sqlite else f"to_timestamp({DEADLINE})"
    op.execute(f"CREATE VIEW slow_games AS {SLOW_GAMES.format(deadline=deadline)}")
    op.execute(f"CREATE VIEW suspicious_slow_ratings AS {SUSPICIOUS.format(days='IS NOT NULL')}")


def add_turns() -> None:
    op.create_table(
        "turns",
        sa.Column("game_id", ID, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("began_at", INSTANT, nullable=False),
        sa.Column("offer", sa.Text()),
        *(sa.Column(name, sa.BigInteger()) for name in ("due", "position_key", "fingerprint", "guarded")),
        sa.PrimaryKeyConstraint("game_id", name="turns_pkey"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="turns_game_id_fkey"),
    )
    add_index("turns", "due", "game_id")
    add_index("turns", "guarded", where="guarded IS NOT NULL")
    op.create_table(
        "outages",
        sa.Column("began_at", INSTANT, nullable=False),
        sa.Column("ended_at", INSTANT, nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("began_at", name="outages_pkey"),
    )
    add_index("outages", "ended_at")


def add_ratings() -> None:
    op.create_table(
        "slow_ratings",
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("rating", "deviation", "volatility")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("wins", "draws", "losses")),
        sa.Column("played_at", INSTANT, nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.CheckConstraint("deviation > 0 AND volatility > 0", name=op.f("slow_ratings_uncertainty")),
        sa.PrimaryKeyConstraint("user_id", "rule", name="slow_ratings_pkey"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="slow_ratings_user_id_fkey"),
    )
    add_index("slow_ratings", "rule", "bot", "rating", "user_id")
    op.create_table(
        "slow_rating_history",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("game_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="slow_rating_history_pkey"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="slow_rating_history_game_id_fkey"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="slow_rating_history_user_id_fkey"),
    )
    add_index("slow_rating_history", "game_id", "user_id", unique=True)
    add_index("slow_rating_history", "user_id", "rule", "id")


def add_guards(is_sqlite: bool) -> None:
    for number, (table, statement, allowed, advice) in enumerate(GUARDS, 11):
        refused = f"NOT ({allowed}) AND NOT EXISTS (SELECT 1 FROM maintenance)"
        name, when = f"{table}_guard_{number}", f"BEFORE {statement} ON {table} FOR EACH ROW"
        if is_sqlite:
            op.execute(
                f"CREATE TRIGGER {name} {when} WHEN {refused} BEGIN SELECT RAISE(ABORT, '{advice}'); END"
            )
        else:
            op.execute(
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
                f" AS $$ BEGIN IF {refused} THEN"
                f" RAISE integrity_constraint_violation USING MESSAGE = '{advice}';"
                " END IF; RETURN coalesce(NEW, OLD); END $$"
            )
            op.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {name}()")
    for table in () if is_sqlite else ("slow_ratings", "slow_rating_history"):
        op.execute(f"CREATE TRIGGER {table}_kept BEFORE TRUNCATE ON {table} EXECUTE FUNCTION ratings_kept()")


def add_index(table: str, *columns: str, where: str | None = None, unique: bool = False) -> None:
    condition = sa.text(where) if where else None
    name = f"{table}_{'_'.join(columns)}_idx"
    op.create_index(name, table, columns, unique=unique, postgresql_where=condition, sqlite_where=condition)
