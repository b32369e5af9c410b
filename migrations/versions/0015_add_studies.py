"""Add saved studies."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0015"
down_revision = "0014"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
JSON = sa.JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")
INSTANT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _add_trees()
    _add_studies()


def _add_trees() -> None:
    op.create_table(
        "study_imports",
        sa.Column("id", ID, primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("study_id", ID, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("percent", sa.Integer(), nullable=False),
        sa.Column("heard_at", INSTANT, nullable=False),
    )
    op.create_table(
        "study_trees",
        sa.Column("id", ID, primary_key=True),
        sa.Column("nodes", sa.Integer(), nullable=False),
        sa.Column("bytes", SERIAL, nullable=False),
        sa.Column("import_id", ID, index=True),
    )
    op.create_table(
        "study_pages",
        sa.Column("tree_id", ID, sa.ForeignKey("study_trees.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _integers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]


def _add_studies() -> None:
    op.create_table(
        "studies",
        sa.Column("id", ID, primary_key=True),
        sa.Column(
            "user_id", SERIAL, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        *_texts("name", "description"),
        sa.Column("by_link", sa.Boolean(), nullable=False),
        *_integers("version"),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
        sa.Column("updated_at", INSTANT, nullable=False),
    )
    op.create_table(
        "study_clubs",
        sa.Column("study_id", ID, sa.ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("club_id", ID, nullable=False),
        sa.Column("user_id", SERIAL, nullable=False),
        *_texts("editors"),
        sa.ForeignKeyConstraint(
            ["club_id", "user_id"], ["club_members.club_id", "club_members.user_id"], ondelete="CASCADE"
        ),
    )
    op.create_index("study_clubs_club_id_user_id_idx", "study_clubs", ["club_id", "user_id"])
    op.create_table(
        "study_chapters",
        sa.Column("id", ID, primary_key=True),
        sa.Column("study_id", ID, sa.ForeignKey("studies.id", ondelete="SET NULL"), index=True),
        *_integers("place"),
        *_texts("name", "rule"),
        *_integers("size"),
        *_texts("opening"),
        sa.Column("tree_id", ID, sa.ForeignKey("study_trees.id"), nullable=False, index=True),
        *_integers("version", "next_node", "edited_nodes", "last_edit"),
        sa.Column("recent_ids", JSON, nullable=False),
        sa.Column("bytes", sa.BigInteger(), nullable=False),
        *_texts("heading"),
    )
    op.create_table(
        "study_nodes",
        sa.Column("chapter_id", ID, sa.ForeignKey("study_chapters.id"), primary_key=True),
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("parent", sa.Integer()),
        sa.Column("position_key", sa.BigInteger(), nullable=False),
        *_integers("bytes"),
        *_texts("node"),
    )
    op.create_index("study_nodes_chapter_id_parent_idx", "study_nodes", ["chapter_id", "parent"])
    op.create_index(
        "study_nodes_chapter_id_position_key_id_idx", "study_nodes", ["chapter_id", "position_key", "id"]
    )
    op.create_table(
        "study_edits",
        sa.Column("chapter_id", ID, sa.ForeignKey("study_chapters.id"), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True, autoincrement=False),
        *_texts("op"),
        *_integers("bytes"),
        sa.Column("cut", JSON, nullable=False),
        sa.Column("place", JSON, nullable=False),
        *_texts("nodes"),
    )
