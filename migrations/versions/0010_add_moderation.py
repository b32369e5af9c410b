"""Add roles, reports, sanctions and the audit, with the triggers that audit what is done in SQL."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0010"
down_revision = "0009"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)

KNOWN_COMMANDS = (
    "command IN ('abort', 'void', 'warn', 'mute', 'unmute', 'ban', 'unban', 'dismiss', 'remove_line',"
    " 'delete_pupil')"
    " OR (command IN ('rename', 'reset_password', 'silence', 'unsilence', 'enter_club')"
    " AND argument IS NOT NULL)"
)

BY_HAND = "NOT EXISTS (SELECT 1 FROM self_audited)"
# A mute for a time becomes one for good if an operator sets the flag and names no end.
MUTE_END = "CASE WHEN NEW.muted THEN nullif(NEW.muted_until, OLD.muted_until) END"

# The column of `users`, when a change to it is an act, and that act's name, detail and end.
USER_ACTS = [
    (
        "muted",
        "NEW.muted <> OLD.muted OR (NEW.muted AND coalesce(OLD.muted_until, NEW.muted_until) IS NOT NULL)",
        ("CASE WHEN NEW.muted THEN 'mute' ELSE 'unmute' END", "NULL", MUTE_END),
    ),
    (
        "banned",
        "NEW.banned <> OLD.banned",
        ("CASE WHEN NEW.banned THEN 'ban' ELSE 'unban' END", "NULL", "NULL"),
    ),
    ("role", "NEW.role <> OLD.role", ("'role'", "NEW.role", "NULL")),
    (
        "name",
        "NEW.name <> OLD.name AND NEW.guest = OLD.guest AND NOT NEW.deleted AND NEW.engine IS NULL",
        ("'rename'", "NEW.name", "NULL"),
    ),
]

IS_HELD = "EXISTS (SELECT 1 FROM held_names WHERE name_key = NEW.name_key AND user_id <> {id})"
IS_SANCTIONED = """OLD.muted OR OLD.banned
    OR (NEW.deleted AND EXISTS (SELECT 1 FROM reports WHERE user_id = OLD.id AND outcome_id IS NULL))"""

VIEWS = {
    "open_reports": """
        SELECT r.id, r.created_at, r.kind, u.name, r.place, r.place_id, r.line_text,
               (SELECT count(*) FROM complaints WHERE report_id = r.id) AS complaints
        FROM reports r LEFT JOIN users u ON u.id = r.user_id
        WHERE r.outcome_id IS NULL""",
}


def upgrade() -> None:
    op.execute(
        "ALTER TABLE users ADD COLUMN role TEXT NOT NULL DEFAULT 'user'"
        " CONSTRAINT users_user_or_moderator CHECK (role IN ('user', 'moderator'))"
    )
    op.add_column("users", sa.Column("muted_until", INSTANT))
    partial_index("users", "muted_until", "muted_until IS NOT NULL")
    extend_commands()
    create_tables()
    audit_by_triggers()
    hold_names()
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def extend_commands() -> None:
    op.drop_index("commands_id_idx", "commands")
    with op.batch_alter_table("commands") as commands:
        commands.drop_constraint(op.f("commands_abort_or_rename_to"), type_="check")
        commands.add_column(sa.Column("reason", sa.Text()))
        commands.add_column(sa.Column("minutes", sa.Integer()))
        commands.add_column(sa.Column("report_id", SERIAL))
        commands.add_column(
            sa.Column("actor", sa.Text(), server_default=None if is_sqlite() else sa.text("session_user"))
        )
        commands.create_check_constraint(op.f("commands_known_and_complete"), KNOWN_COMMANDS)
    partial_index("commands", "id", "outcome IS NULL")


def create_tables() -> None:
    op.create_table("self_audited", sa.Column("yes", sa.Boolean(), nullable=False))
    op.create_table(
        "audit",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.Column("via", sa.Text(), nullable=False),
        sa.Column("actor_id", SERIAL),
        sa.Column("actor", sa.Text()),
        sa.Column("act", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL),
        sa.Column("user_name", sa.Text()),
        *particulars(),
        sa.Column("report_id", SERIAL),
        sa.PrimaryKeyConstraint("id", name="audit_pkey"),
    )
    for column in "user_id", "actor_id", "act":
        op.create_index(f"audit_{column}_id_idx", "audit", [column, "id"])

    op.create_table(
        "user_notices",
        sa.Column("id", SERIAL, nullable=False),
        *user_column("user_notices"),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        *particulars(),
        sa.PrimaryKeyConstraint("id", name="user_notices_pkey"),
        sqlite_autoincrement=True,
    )
    op.create_index("user_notices_user_id_id_idx", "user_notices", ["user_id", "id"])

    op.create_table(
        "reports",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL),
        sa.Column("user_name", sa.Text()),
        *place(),
        sa.Column("line_id", SERIAL),
        sa.Column("line_text", sa.Text()),
        sa.Column("lines", JSON, nullable=False),
        sa.Column("created_at", INSTANT, nullable=False),
        sa.Column("updated_at", INSTANT, nullable=False),
        sa.Column("outcome_id", SERIAL),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="reports_user_id_fkey"),
        sa.ForeignKeyConstraint(["outcome_id"], ["audit.id"], name="reports_outcome_id_fkey"),
        sa.PrimaryKeyConstraint("id", name="reports_pkey"),
        sa.UniqueConstraint("subject", name="reports_subject_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("reports_user_id_idx", "reports", ["user_id"])
    partial_index("reports", "id", "outcome_id IS NULL")
    partial_index("reports", "outcome_id", "outcome_id IS NOT NULL")

    op.create_table(
        "complaints",
        sa.Column("report_id", SERIAL, nullable=False),
        *user_column("complaints"),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.ForeignKeyConstraint(
            ["report_id"], ["reports.id"], name="complaints_report_id_fkey", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("report_id", "user_id", name="complaints_pkey"),
    )
    op.create_index("complaints_user_id_idx", "complaints", ["user_id"])

    op.create_table(
        "silences",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("place_id", sa.Text(), nullable=False),
        *user_column("silences"),
        sa.Column("until", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="silences_pkey"),
    )
    op.create_index("silences_user_id_idx", "silences", ["user_id"])
    op.create_index(
        "silences_place_place_id_user_id_idx", "silences", ["place", "place_id", "user_id"], unique=True
    )

    op.create_table(
        "held_names",
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.Column("since", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("name_key", name="held_names_pkey"),
    )

    op.create_table(
        "walkouts",
        sa.Column("id", SERIAL, nullable=False),
        *user_column("walkouts"),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="walkouts_pkey"),
    )
    op.create_index("walkouts_user_id_at_idx", "walkouts", ["user_id", "at"])


def audit_by_triggers() -> None:
    who = "NULL" if is_sqlite() else "session_user"
    for column, is_act, (act, detail, until) in USER_ACTS:
        body = f"""
            INSERT INTO audit (at, via, actor, act, user_id, user_name, detail, until)
            VALUES (CURRENT_TIMESTAMP, 'sql', {who}, {act}, NEW.id, OLD.name, {detail}, {until});"""
        if column == "role":
            body += "INSERT INTO user_changes (user_id) VALUES (NEW.id);"
        else:
            body += f"""
                INSERT INTO user_notices (at, user_id, kind, detail, until)
                VALUES (CURRENT_TIMESTAMP, NEW.id, {act}, {detail}, {until});"""
        if column == "muted":
            body += f"UPDATE users SET muted_until = {until} WHERE id = NEW.id;"
        trigger(
            f"users_{column}_audit", f"AFTER UPDATE OF {column} ON users", f"({is_act}) AND {BY_HAND}", body
        )

    trigger(
        "games_voided_audit",
        "AFTER UPDATE OF voided ON games",
        f"NEW.voided AND NOT OLD.voided AND {BY_HAND}",
        f"""INSERT INTO audit (at, via, actor, act, place, place_id)
            VALUES (CURRENT_TIMESTAMP, 'sql', {who}, 'void', 'game', NEW.id);""",
    )
    for statement in "UPDATE", "DELETE":
        trigger(
            f"audit_{statement.lower()}_guard",
            f"BEFORE {statement} ON audit",
            "NOT EXISTS (SELECT 1 FROM maintenance)",
            refusal("The audit never changes"),
        )
    if not is_sqlite():
        op.execute("CREATE TRIGGER audit_kept BEFORE TRUNCATE ON audit EXECUTE FUNCTION audit_delete_guard()")


def hold_names() -> None:
    """In triggers, so that it holds for every way in which a name is given up or taken."""
    held = refusal("That name is held. To free it, delete its row from held_names")
    renamed = "NEW.name_key <> OLD.name_key"
    trigger("users_new_name_guard", "BEFORE INSERT ON users", IS_HELD.format(id=0), held)
    trigger(
        "users_other_name_guard",
        "BEFORE UPDATE OF name_key ON users",
        f"{renamed} AND {IS_HELD.format(id='NEW.id')}",
        held,
    )
    trigger(
        "users_name_given_up",
        "AFTER UPDATE OF name_key ON users",
        renamed,
        f"""DELETE FROM held_names WHERE name_key IN (OLD.name_key, NEW.name_key);
            INSERT INTO held_names (name_key, user_id, since)
            SELECT OLD.name_key, OLD.id, CURRENT_TIMESTAMP WHERE NOT OLD.guest AND ({IS_SANCTIONED});""",
    )


def place() -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text()) for name in ("place", "place_id", "place_name")]


def particulars() -> list[sa.Column[Any]]:
    return [
        *place(),
        sa.Column("detail", sa.Text()),
        sa.Column("reason", sa.Text(), nullable=False, server_default=""),
        sa.Column("until", INSTANT),
    ]


def user_column(table: str) -> tuple[sa.Column[int], sa.ForeignKeyConstraint]:
    return sa.Column("user_id", SERIAL, nullable=False), sa.ForeignKeyConstraint(
        ["user_id"], ["users.id"], name=f"{table}_user_id_fkey", ondelete="CASCADE"
    )


def partial_index(table: str, column: str, where: str) -> None:
    condition = sa.text(where)
    op.create_index(
        f"{table}_{column}_idx", table, [column], postgresql_where=condition, sqlite_where=condition
    )


def is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def refusal(advice: str) -> str:
    if is_sqlite():
        return f"SELECT RAISE(ABORT, '{advice}');"
    return f"RAISE integrity_constraint_violation USING MESSAGE = '{advice}';"


def trigger(name: str, when: str, condition: str, body: str) -> None:
    if is_sqlite():
        op.execute(f"CREATE TRIGGER {name} {when} FOR EACH ROW WHEN {condition} BEGIN {body} END")
    else:
        op.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
            f" AS $$ BEGIN IF {condition} THEN {body} END IF; RETURN coalesce(NEW, OLD); END $$"
        )
        op.execute(f"CREATE TRIGGER {name} {when} FOR EACH ROW EXECUTE FUNCTION {name}()")
