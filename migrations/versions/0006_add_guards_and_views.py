"""Add the triggers that keep a slip from corrupting games and ratings, and the operator's views."""

from alembic import op

revision = "0006"
down_revision = "0005"

SETTINGS = "id, rule, size, opening, fouls, clock_initial, clock_increment, rated, setup, started_at"
SEATS = "seat0_user_id, seat1_user_id"
RESULT = "ended_at, winner, reason, moves, black_seat"
RATINGS = "voided, seat0_rating, seat1_rating, seat0_rating_change, seat1_rating_change"
LOG_HAS_ENDED = "EXISTS (SELECT 1 FROM game_events WHERE game_id = OLD.id AND {kind} = 'ended')"
ONE_MORE_GAME = "NEW.wins + NEW.draws + NEW.losses = OLD.wins + OLD.draws + OLD.losses + 1"
IS_ERASED = "EXISTS (SELECT 1 FROM users WHERE id = OLD.user_id AND deleted)"

# The table, the statement, when it is allowed even so, and what the operator is told.
GUARDS = [
    ("game_events", "UPDATE", None, "The log of a game never changes"),
    ("game_events", "DELETE", None, "The log of a game never changes"),
    ("games", "DELETE", None, "Games are not deleted. Use wuzi admin void"),
    ("games", f"UPDATE OF {SETTINGS}, {SEATS}", None, "The players and settings of a game never change"),
    (
        "games",
        f"UPDATE OF {RESULT}, {RATINGS}",
        f"OLD.ended_at IS NULL AND {LOG_HAS_ENDED}",
        "Results come from the log. Insert an abort into commands, or use wuzi admin void",
    ),
    ("ratings", "UPDATE", ONE_MORE_GAME, "Ratings come from games. Use wuzi admin void"),
    ("ratings", "DELETE", IS_ERASED, "Ratings come from games. Use wuzi admin void"),
    ("rating_history", "UPDATE", None, "Ratings come from games. Use wuzi admin void"),
    ("rating_history", "DELETE", None, "Ratings come from games. Use wuzi admin void"),
    (
        "users",
        "UPDATE OF name",
        "NEW.name_key <> OLD.name_key OR lower(NEW.name) = lower(OLD.name)",
        "To rename a user, insert a rename into commands",
    ),
]

GAMES_BY_COLOR = """
    FROM games g
    JOIN users black ON black.id = CASE g.black_seat WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
    JOIN users white ON white.id = CASE g.black_seat WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END"""

VIEWS = {
    "live_games": """
        SELECT g.id, a.name AS seat0, b.name AS seat1, g.rule, g.size, g.opening, g.rated,
               g.clock_initial, g.clock_increment, g.started_at, g.keeper,
               (SELECT max(seq) FROM game_events WHERE game_id = g.id) AS events
        FROM games g JOIN users a ON a.id = g.seat0_user_id JOIN users b ON b.id = g.seat1_user_id
        WHERE g.ended_at IS NULL""",
    "players": """
        SELECT u.id, u.name,
               CASE WHEN u.bot THEN 'bot' WHEN u.guest THEN 'guest' ELSE 'registered' END AS kind,
               owner.name AS owner, u.banned, u.muted, u.created_at,
               (SELECT count(*) FROM games WHERE seat0_user_id = u.id OR seat1_user_id = u.id) AS games,
               (SELECT round(max(rating)) FROM ratings WHERE user_id = u.id) AS best_rating
        FROM users u LEFT JOIN users owner ON owner.id = u.owner_id
        WHERE NOT u.deleted AND u.computer_level IS NULL AND u.engine IS NULL""",
    "game_results": f"""
        SELECT g.id, g.ended_at, black.name AS black, white.name AS white,
               CASE WHEN g.voided OR g.reason IN ('aborted', 'abandoned') THEN 'void'
                    WHEN g.winner IS NULL THEN 'draw'
                    WHEN g.winner = g.black_seat THEN 'black' ELSE 'white' END AS result,
               g.reason, g.rule, g.size, g.opening, g.rated, g.moves
        {GAMES_BY_COLOR}
        WHERE g.ended_at IS NOT NULL""",
    "daily_activity": """
        SELECT day, count(DISTINCT game) AS games, count(DISTINCT rated_game) AS rated_games,
               count(DISTINCT player) AS players, count(new_user) AS new_users
        FROM (
            SELECT {game_day} AS day, g.id AS game, CASE WHEN g.rated THEN g.id END AS rated_game,
                   CASE WHEN u.computer_level IS NULL AND u.engine IS NULL THEN u.id END AS player,
                   CAST(NULL AS BIGINT) AS new_user
            FROM games g JOIN users u ON u.id IN (g.seat0_user_id, g.seat1_user_id)
            UNION ALL
            SELECT {user_day}, NULL, NULL, NULL, id FROM users
            WHERE NOT guest AND computer_level IS NULL AND engine IS NULL
        ) AS facts
        GROUP BY day""",
    "suspicious_ratings": """
        SELECT * FROM (
            SELECT w.name AS winner, l.name AS loser, g.rule, count(*) AS wins,
                   sum(CASE WHEN length(g.moves) - length(replace(g.moves, ' ', '')) < 11 THEN 1 ELSE 0 END)
                       AS short_wins,
                   (SELECT count(*) FROM games r WHERE r.rated AND NOT r.voided AND r.rule = g.rule AND (
                       (r.seat0_user_id = w.id AND r.seat1_user_id = l.id AND r.winner = 1) OR
                       (r.seat0_user_id = l.id AND r.seat1_user_id = w.id AND r.winner = 0))) AS losses,
                   sum(CASE g.winner WHEN 0 THEN g.seat0_rating_change ELSE g.seat1_rating_change END)
                       AS gained,
                   coalesce(w.owner_id, w.id) = coalesce(l.owner_id, l.id) AS same_owner,
                   max(g.ended_at) AS last_win
            FROM games g
            JOIN users w ON w.id = CASE g.winner WHEN 0 THEN g.seat0_user_id ELSE g.seat1_user_id END
            JOIN users l ON l.id = CASE g.winner WHEN 0 THEN g.seat1_user_id ELSE g.seat0_user_id END
            WHERE g.rated AND NOT g.voided AND g.winner IS NOT NULL
            GROUP BY w.id, l.id, g.rule
        ) AS pairs
        WHERE short_wins >= 3 OR (wins >= 5 AND wins >= 9 * losses) OR (same_owner AND wins >= 3)""",
}


def upgrade() -> None:
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    kind = "json_extract(event, '$.kind')" if is_sqlite else "event ->> 'kind'"
    for number, (table, statement, allowed, advice) in enumerate(GUARDS, 1):
        refused = f"NOT ({(allowed or 'FALSE').format(kind=kind)}) AND NOT EXISTS (SELECT 1 FROM maintenance)"
        name, when = f"{table}_guard_{number}", f"{statement} ON {table} FOR EACH ROW"
        if is_sqlite:
            abort = f"SELECT RAISE(ABORT, '{advice}');"
            op.execute(f"CREATE TRIGGER {name} BEFORE {when} WHEN {refused} BEGIN {abort} END")
        else:
            trigger(name, f"BEFORE {when}", f"IF {refused} THEN {refusal(advice)} END IF;")

    changed = "AFTER UPDATE OF name, banned, muted ON users FOR EACH ROW"
    note = "INSERT INTO user_changes (user_id) VALUES (NEW.id);"
    if is_sqlite:
        op.execute(f"CREATE TRIGGER users_changed {changed} BEGIN {note} END")
    else:
        trigger("users_changed", changed, note)
        for table in "games", "game_events", "ratings", "rating_history":
            trigger(
                f"{table}_kept", f"BEFORE TRUNCATE ON {table}", refusal("This would lose games or ratings")
            )

    day = "date({})" if is_sqlite else "CAST({} AT TIME ZONE 'UTC' AS DATE)"
    days = {"game_day": day.format("g.started_at"), "user_day": day.format("created_at")}
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query.format(**days)}")


def refusal(advice: str) -> str:
    return f"RAISE integrity_constraint_violation USING MESSAGE = '{advice}';"


def trigger(name: str, when: str, body: str) -> None:
    op.execute(
        f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
        f" AS $$ BEGIN {body} RETURN coalesce(NEW, OLD); END $$"
    )
    op.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {name}()")
