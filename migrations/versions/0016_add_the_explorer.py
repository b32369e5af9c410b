"""Add the explorer's index of positions, and the name of each finished game's opening."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

from wuzi.rules import opening_name

revision = "0016"
down_revision = "0015"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)
PAGE = 5000


def upgrade() -> None:
    op.create_table(
        "explorer_games",
        sa.Column("id", SERIAL, primary_key=True),
        sa.Column("game_id", ID, sa.ForeignKey("games.id"), unique=True),
        sa.Column("fingerprint", ID, unique=True),
        sa.Column("rule", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("band", sa.SmallInteger(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "explorer_positions",
        sa.Column("key", sa.BigInteger(), primary_key=True),
        sa.Column("band", sa.SmallInteger(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("game", sa.BigInteger(), primary_key=True),
        sa.Column("ply", sa.SmallInteger(), nullable=False),
        sa.Column("move", sa.SmallInteger(), nullable=False),
        sa.Column("result", sa.SmallInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "explorer_counts",
        sa.Column("key", sa.BigInteger(), primary_key=True),
        sa.Column("min_rating", sa.SmallInteger(), primary_key=True),
        sa.Column("period", sa.Integer(), primary_key=True),
        sa.Column("move", sa.SmallInteger(), primary_key=True),
        sa.Column("black", sa.Integer(), nullable=False),
        sa.Column("draws", sa.Integer(), nullable=False),
        sa.Column("white", sa.Integer(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "explorer_players",
        sa.Column("player", ID, primary_key=True),
        sa.Column("rule", ID, primary_key=True),
        sa.Column("size", sa.SmallInteger(), primary_key=True),
        sa.Column("day", sa.Integer(), primary_key=True),
        sa.Column("game", sa.BigInteger(), primary_key=True),
        sa.Column("is_black", sa.Boolean(), primary_key=True),
        sa.Column("band", sa.SmallInteger(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "explorer_backfill",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("ended_at", INSTANT, nullable=False),
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("done", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "imported_games",
        sa.Column("id", SERIAL, sa.ForeignKey("explorer_games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("collection", sa.Text(), nullable=False, index=True),
        sa.Column("black", sa.Text(), nullable=False),
        sa.Column("white", sa.Text(), nullable=False),
        sa.Column("black_rating", sa.Integer()),
        sa.Column("white_rating", sa.Integer()),
        sa.Column("winner", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("opening_name", sa.Text()),
        sa.Column("setup", JSON, nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
    )
    op.add_column("games", sa.Column("opening_name", sa.Text()))
    name_openings()
    op.create_index("games_opening_name_ended_at_id_idx", "games", ["opening_name", "ended_at", "id"])


def name_openings() -> None:
    names = "id", "size", "moves", "opening_name"
    games = sa.table("games", *map(sa.column, names), sa.column("setup", JSON))
    page = sa.select(games.c.id, games.c.size, games.c.moves, games.c.setup).order_by(games.c.id).limit(PAGE)
    connection, last = op.get_bind(), ""
    while rows := connection.execute(page.where(games.c.id > last)).all():
        named: dict[str, list[str]] = {}
        for id, size, moves, setup in rows:
            is_set_up = setup and (setup.get("black") or setup.get("white") or setup.get("first") == "white")
            if size >= 15 and not is_set_up and (name := opening_name(moves.split(maxsplit=3), size)):
                named.setdefault(name, []).append(id)
        for name, ids in named.items():
            connection.execute(sa.update(games).where(games.c.id.in_(ids)).values(opening_name=name))
        last = rows[-1].id
