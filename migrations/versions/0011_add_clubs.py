"""Add clubs and classes, the operator's views of them, and the triggers that audit what SQL does to them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
INSTANT = sa.DateTime(timezone=True)
NOW = sa.func.current_timestamp()

# No view has real names or codes, so that an operator can grant the views to others.
VIEWS = {
    "club_list": """
        SELECT c.id, c.name, c.entry,
               (SELECT count(*) FROM club_members WHERE club_id = c.id) AS members,
               (SELECT count(*) FROM club_members m JOIN users u ON u.id = m.user_id
                WHERE m.club_id = c.id AND m.role = 'leader' AND NOT u.banned) AS leaders,
               (SELECT count(*) FROM pupils WHERE club_id = c.id) AS pupils,
               c.pupils_chat, c.pupils_kept, c.created_at
        FROM clubs c
        WHERE c.closed_at IS NULL""",
    "club_roster": """
        SELECT m.club_id, c.name AS club, m.user_id, u.name, m.role, p.user_id IS NOT NULL AS pupil,
               m.joined_at, p.last_visit
        FROM club_members m
        JOIN clubs c ON c.id = m.club_id
        JOIN users u ON u.id = m.user_id
        LEFT JOIN pupils p ON p.user_id = m.user_id AND p.club_id = m.club_id""",
}


def switched(column: str) -> str:
    """Like ", chat off" if the column has changed."""
    state = f"CASE WHEN NEW.{column} THEN ' on' ELSE ' off' END"
    return f"CASE WHEN NEW.{column} = OLD.{column} THEN '' ELSE ', {column}' || {state} END"


IS_OPEN = "EXISTS (SELECT 1 FROM clubs WHERE id = OLD.club_id AND closed_at IS NULL)"
REAL_NAME = "CASE WHEN NEW.real_name = OLD.real_name THEN '' ELSE ', real name' END"

# The table, the statement, the act that it is, when it is that, and the act's detail.
ACTS = [
    ("clubs", "UPDATE", "close_club", "OLD.closed_at IS NULL AND NEW.closed_at IS NOT NULL", "NULL"),
    (
        "clubs",
        "UPDATE",
        "class_rules",
        "NEW.pupils_chat <> OLD.pupils_chat OR NEW.pupils_kept <> OLD.pupils_kept",
        f"substr({switched('pupils_chat')} || {switched('pupils_kept')}, 3)",
    ),
    ("club_members", "INSERT", "club_role", "true", "NEW.role"),
    ("club_members", "UPDATE", "club_role", "NEW.role <> OLD.role", "NEW.role"),
    ("club_members", "DELETE", "remove_member", IS_OPEN, "NULL"),
    ("club_removals", "DELETE", "readmit_member", IS_OPEN, "NULL"),
    ("pupils", "INSERT", "make_account", "true", "NULL"),
    ("pupils", "UPDATE", "make_account", "NEW.club_id <> OLD.club_id", "NULL"),
    (
        "pupils",
        "UPDATE",
        "edit_pupil",
        "NEW.real_name <> OLD.real_name OR NEW.chat <> OLD.chat",
        f"substr({REAL_NAME} || {switched('chat')}, 3)",
    ),
    ("pupils", "DELETE", "release_account", "true", "NULL"),
]


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.Text(), nullable=False, server_default=""),
        sa.Column("entry", sa.Text(), nullable=False, server_default="code"),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("pupils_chat", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("pupils_kept", sa.Boolean(), nullable=False, server_default=sa.false()),
        sa.Column("created_at", INSTANT, nullable=False, server_default=NOW),
        sa.Column("closed_at", INSTANT),
        sa.CheckConstraint("entry IN ('open', 'code')", name=op.f("clubs_open_or_code")),
        sa.PrimaryKeyConstraint("id", name="clubs_pkey"),
        sa.UniqueConstraint("code", name="clubs_code_key"),
    )
    op.create_table(
        "club_members",
        *club_and_user("club_members"),
        sa.Column("role", sa.Text(), nullable=False, server_default="member"),
        sa.Column("joined_at", INSTANT, nullable=False, server_default=NOW),
        sa.CheckConstraint("role IN ('leader', 'member')", name=op.f("club_members_leader_or_member")),
        sa.PrimaryKeyConstraint("club_id", "user_id", name="club_members_pkey"),
    )
    op.create_table(
        "club_removals",
        *club_and_user("club_removals"),
        sa.PrimaryKeyConstraint("club_id", "user_id", name="club_removals_pkey"),
    )
    op.create_table(
        "club_chat_lines",
        sa.Column("id", SERIAL, nullable=False),
        *club_and_user("club_chat_lines"),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("at", INSTANT, nullable=False),
        sa.PrimaryKeyConstraint("id", name="club_chat_lines_pkey"),
        sqlite_autoincrement=True,
    )
    op.create_index("club_chat_lines_club_id_id_idx", "club_chat_lines", ["club_id", "id"])
    for table in "club_members", "club_removals", "club_chat_lines":
        op.create_index(f"{table}_user_id_idx", table, ["user_id"])

    op.create_table(
        "pupils",
        sa.Column("user_id", SERIAL, autoincrement=False, nullable=False),
        sa.Column("club_id", ID, nullable=False),
        sa.Column("real_name", sa.Text(), nullable=False, server_default=""),
        sa.Column("chat", sa.Boolean(), nullable=False, server_default=sa.true()),
        sa.Column("last_visit", INSTANT),
        sa.ForeignKeyConstraint(
            ["club_id", "user_id"],
            ["club_members.club_id", "club_members.user_id"],
            name="pupils_club_id_fkey",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("user_id", name="pupils_pkey"),
    )
    op.create_index("pupils_club_id_idx", "pupils", ["club_id"])

    op.add_column("tournaments", sa.Column("club_id", ID))
    op.create_index("tournaments_club_id_idx", "tournaments", ["club_id"])

    release_pupils()
    audit_by_triggers()
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS {query}")


def club_and_user(table: str) -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("club_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name=f"{table}_club_id_fkey"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=f"{table}_user_id_fkey", ondelete="CASCADE"),
    ]


def release_pupils() -> None:
    # A leader who could reset a moderator's password would be a moderator too.
    release = "DELETE FROM pupils WHERE user_id = OLD.id;"
    trigger("users_released", "AFTER UPDATE OF role ON users", "NEW.role = 'moderator'", release)
    if is_sqlite():  # its shell ignores foreign keys unless it is told not to
        release = "DELETE FROM pupils WHERE user_id = OLD.user_id AND club_id = OLD.club_id;"
        trigger("club_members_released", "AFTER DELETE ON club_members", "true", release)


def audit_by_triggers() -> None:
    """The rows that go with a deleted account are no act."""
    who = "NULL" if is_sqlite() else "session_user"
    for table, statement, act, is_act, detail in ACTS:
        row = "OLD" if statement == "DELETE" else "NEW"
        if table == "clubs":
            user, source = "NULL, NULL", "clubs c WHERE c.id = NEW.id"
        else:
            user = "u.id, u.name"
            source = f"clubs c, users u WHERE c.id = {row}.club_id AND u.id = {row}.user_id AND NOT u.deleted"
        trigger(
            f"{table}_{statement.lower()}_{act}",
            f"AFTER {statement} ON {table}",
            f"({is_act}) AND NOT EXISTS (SELECT 1 FROM self_audited)",
            f"""INSERT INTO audit
                    (at, via, actor, act, user_id, user_name, place, place_id, place_name, detail)
                SELECT CURRENT_TIMESTAMP, 'sql', {who}, '{act}', {user}, 'club', c.id, c.name, {detail}
                FROM {source};""",
        )


def is_sqlite() -> bool:
    return op.get_bind().dialect.name == "sqlite"


def trigger(name: str, when: str, condition: str, body: str) -> None:
    if is_sqlite():
        op.execute(f"CREATE TRIGGER {name} {when} FOR EACH ROW WHEN {condition} BEGIN {body} END")
    else:
        op.execute(
            f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
            f" AS $$ BEGIN IF {condition} THEN {body} END IF; RETURN NULL; END $$"
        )
        op.execute(f"CREATE TRIGGER {name} {when} FOR EACH ROW EXECUTE FUNCTION {name}()")
