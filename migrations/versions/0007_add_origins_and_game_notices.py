"""Add where each game comes from, and the notices that tell features of games that end or are voided."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

# The kind of notice, the column that is written, and the change that it stands for.
NOTICES = [
    ("ended", "ended_at", "OLD.ended_at IS NULL AND NEW.ended_at IS NOT NULL"),
    ("voided", "voided", "NEW.voided AND NOT OLD.voided"),
]


def upgrade() -> None:
    op.add_column("games", sa.Column("origin", sa.Text(), nullable=False, server_default="lobby"))
    op.add_column("games", sa.Column("origin_id", sa.Text()))
    op.create_table(
        "notice_handlers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="notice_handlers_pkey"),
    )
    op.create_table(
        "game_notices",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("handler", sa.Text(), nullable=False),
        sa.Column("game_id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("retry_at", sa.DateTime(timezone=True)),
        sa.PrimaryKeyConstraint("id", name="game_notices_pkey"),
        sa.ForeignKeyConstraint(
            ["handler"], ["notice_handlers.name"], name="game_notices_handler_fkey", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="game_notices_game_id_fkey"),
        sqlite_autoincrement=True,
    )
    op.create_index("game_notices_handler_id_idx", "game_notices", ["handler", "id"])
    op.create_index("game_notices_game_id_handler_idx", "game_notices", ["game_id", "handler"])

    for kind, column, change in NOTICES:
        name, when = f"games_{kind}", f"AFTER UPDATE OF {column} ON games FOR EACH ROW WHEN ({change})"
        insert = (
            "INSERT INTO game_notices (handler, game_id, kind)"
            f" SELECT name, NEW.id, '{kind}' FROM notice_handlers;"
        )
        if op.get_bind().dialect.name == "sqlite":
            op.execute(f"CREATE TRIGGER {name} {when} BEGIN {insert} END")
        else:
            op.execute(
                f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT"
                f" AS $$ BEGIN {insert} RETURN NEW; END $$"
            )
            op.execute(f"CREATE TRIGGER {name} {when} EXECUTE FUNCTION {name}()")
