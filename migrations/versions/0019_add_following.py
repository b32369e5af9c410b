"""Add following."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _user(name: str, *, index: bool = False) -> sa.Column[int]:
    return sa.Column(
        name, SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=index
    )


def upgrade() -> None:
    op.create_table("follows", _user("user_id"), _user("followed_id", index=True))
    op.create_table(
        "challenge_settings",
        _user("user_id"),
        sa.Column("accept_from", sa.Text(), nullable=False),
        sa.CheckConstraint("accept_from IN ('everyone', 'followed', 'nobody')", name="accept_from"),
    )
    op.create_index(
        "users_name_key_idx",
        "users",
        ["name_key"],
        postgresql_ops={"name_key": 'COLLATE "C"'},
        postgresql_where=sa.text("NOT guest"),
        sqlite_where=sa.text("guest = 0"),
    )
