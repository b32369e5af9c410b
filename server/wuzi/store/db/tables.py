"""The schema. A change here needs a new file in migrations/versions."""

from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    false,
    func,
    text,
    true,
)
from sqlalchemy.dialects.postgresql import JSONB

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Instant(TypeDecorator[int]):
    """Epoch milliseconds in Python, and a timestamp that an operator can read in the database."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _EPOCH + timedelta(milliseconds=value)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> int | None:
        if value is None:
            return None
        return (value.replace(tzinfo=value.tzinfo or UTC) - _EPOCH) // timedelta(milliseconds=1)


# SQLite numbers rows by itself only for a column that is spelled INTEGER.
Serial = BigInteger().with_variant(Integer(), "sqlite")

# Byte order on both databases, so that Python can merge pages that SQL has sorted.
Id = Text().with_variant(Text(collation="C"), "postgresql")

Json = JSON(none_as_null=True).with_variant(JSONB(none_as_null=True), "postgresql")

# Marks a column that holds a user's id: deleting that user's account deletes the row.
PERSONAL = {"personal": True}

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pkey",
        "fk": "%(table_name)s_%(column_0_name)s_fkey",
        "uq": "%(table_name)s_%(column_0_name)s_key",
        "ix": "%(table_name)s_%(column_0_N_name)s_idx",
        "ck": "%(table_name)s_%(constraint_name)s",
    }
)


def _settings_columns() -> list[Column[Any]]:
    return [
        Column("rule", Text, nullable=False),
        Column("size", Integer, nullable=False),
        Column("opening", Text, nullable=False),
        Column("fouls", Text, nullable=False),
        Column("clock_initial", Integer),
        Column("clock_increment", Integer),
        Column("rated", Boolean, nullable=False),
        Column("setup", Json),
    ]


def _partial_index(column: str, where: str) -> Index:
    return Index(None, column, postgresql_where=text(where), sqlite_where=text(where))


def _tally_columns() -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in ("wins", "draws", "losses")]


def _place_columns() -> list[Column[str]]:
    return [Column(name, Text) for name in ("place", "place_id", "place_name")]


def _particulars() -> list[Column[Any]]:
    """What the audit and the notice to the person both say of an act."""
    return [
        *_place_columns(),
        Column("detail", Text),
        Column("reason", Text, nullable=False, server_default=""),
        Column("until", Instant),
    ]


users = Table(
    "users",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False, unique=True),
    Column("password_hash", Text),
    Column("guest", Boolean, nullable=False),
    Column("computer_level", Integer, unique=True),
    Column("engine", Text),
    Column("bot", Boolean, nullable=False, server_default=false()),
    Column("owner_id", Serial, index=True),
    Column("banned", Boolean, nullable=False, server_default=false()),
    Column("muted", Boolean, nullable=False, server_default=false()),
    Column("deleted", Boolean, nullable=False, server_default=false()),
    Column("created_at", Instant, nullable=False),
    Column("role", Text, nullable=False, server_default="user"),
    # When `muted` ends by itself.
    Column("muted_until", Instant),
    CheckConstraint("role IN ('user', 'moderator')", name="user_or_moderator"),
    _partial_index("muted_until", "muted_until IS NOT NULL"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("created_at", Instant),
    Column("expires_at", Instant, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", Id, primary_key=True),
    *_settings_columns(),
    Column("seat0_user_id", ForeignKey("users.id"), nullable=False),
    Column("seat1_user_id", ForeignKey("users.id"), nullable=False),
    Column("seat0_rating", Integer),
    Column("seat1_rating", Integer),
    Column("seat0_rating_change", Integer),
    Column("seat1_rating_change", Integer),
    Column("black_seat", Integer, nullable=False),
    Column("rematch_of", ForeignKey("games.id"), unique=True),
    Column("started_at", Instant, nullable=False),
    Column("ended_at", Instant),
    Column("winner", Integer),
    Column("reason", Text),
    Column("moves", Text, nullable=False),
    Column("keeper", Text),
    Column("origin", Text, nullable=False, server_default="lobby"),
    Column("origin_id", Text),
    Column("voided", Boolean, nullable=False, server_default=false()),
    CheckConstraint("black_seat IN (0, 1) AND winner IN (0, 1)", name="seats"),
    CheckConstraint("(ended_at IS NULL) = (reason IS NULL)", name="ends_with_a_reason"),
    CheckConstraint("NOT rated OR seat0_user_id <> seat1_user_id", name="rated_needs_two_users"),
    Index(None, "ended_at", "id"),
    Index(None, "seat0_user_id", "ended_at", "id"),
    Index(None, "seat1_user_id", "ended_at", "id"),
    Index(None, "seat0_user_id", "seat1_user_id", "ended_at"),
    Index(None, "rule", "ended_at", "id"),
    _partial_index("keeper", "keeper IS NOT NULL"),
    _partial_index("started_at", "ended_at IS NULL"),
)

game_events = Table(
    "game_events",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("event", Json, nullable=False),
    CheckConstraint("seq >= 1", name="seq_from_one"),
    sqlite_with_rowid=False,
)

notice_handlers = Table("notice_handlers", metadata, Column("name", Text, primary_key=True))

# Triggers on `games` add a row for each handler when a game ends or is voided.
game_notices = Table(
    "game_notices",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("handler", ForeignKey("notice_handlers.name", ondelete="CASCADE"), nullable=False),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("kind", Text, nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("retry_at", Instant),
    Index(None, "handler", "id"),
    Index(None, "game_id", "handler"),
    sqlite_autoincrement=True,  # a node that is late must not mistake a new notice for the one that it read
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
    Column("rule", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("volatility", Double, nullable=False),
    *_tally_columns(),
    Column("played_at", Instant, nullable=False),
    # A copy of the user's, so that each leaderboard is one walk down the index.
    Column("bot", Boolean, nullable=False, server_default=false()),
    CheckConstraint("deviation > 0 AND volatility > 0", name="uncertainty"),
    Index(None, "rule", "bot", "rating", "user_id"),
)

rating_history = Table(
    "rating_history",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("rule", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("change", Integer, nullable=False),
    Index(None, "game_id", "user_id", unique=True),
    Index(None, "user_id", "rule", "id"),
)

computer_records = Table(
    "computer_records",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
    Column("level", Integer, primary_key=True, autoincrement=False),
    *_tally_columns(),
)

results = Table(
    "results",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True, info=PERSONAL),
    Column("rule", Text, primary_key=True),
    Column("color", Text, primary_key=True),
    *_tally_columns(),
)

blocks = Table(
    "blocks",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    Column(
        "blocked_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
)

chat_lines = Table(
    "chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", ForeignKey("games.id"), nullable=False),
    Column("room", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "game_id", "room", "id"),
)

seeks = Table(
    "seeks",
    metadata,
    Column("id", Id, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("opponent_id", ForeignKey("users.id", ondelete="CASCADE"), index=True),
    *_settings_columns(),
    Column("seat", Integer),
    Column("computer_fallback", Boolean, nullable=False),
    Column("bots", Boolean, nullable=False, server_default=false()),
    Column("exclusive", Boolean, nullable=False, server_default=false()),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("rematch_of", ForeignKey("games.id"), unique=True),
    Column("created_at", Instant, nullable=False),
    Index(None, "kind", "created_at"),
)

RANKS_ARE_BEHIND = "round > 0 AND ranked_version < version"

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Id, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("format", Text, nullable=False),
    *_settings_columns(),
    Column("rounds", Integer),
    Column("options", Json, nullable=False),
    Column("director_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("club_id", Id, index=True),
    Column("code", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("playing", Integer, nullable=False),
    Column("player_count", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("obstacle", Text),
    Column("fixed", Json, nullable=False),
    Column("log_length", Integer, nullable=False),
    # The version from which the entrants' ranks, scores and tie-breaks were worked out.
    Column("ranked_version", Integer, nullable=False, server_default="0"),
    Column("created_at", Instant, nullable=False),
    Column("starts_at", Instant),
    Column("next_round_at", Instant),
    Column("due_at", Instant),
    Column("started_at", Instant),
    Column("ended_at", Instant),
    Index(None, "status", "ended_at", "id"),
    Index(None, "created_at", "id"),
    _partial_index("due_at", "due_at IS NOT NULL"),
    _partial_index("ranked_version", RANKS_ARE_BEHIND),
)

tournament_helpers = Table(
    "tournament_helpers",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True, info=PERSONAL),
)

tournament_entrants = Table(
    "tournament_entrants",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
    Column("status", Text, nullable=False),
    Column("rating", Integer),
    Column("number", Integer, nullable=False),
    Column("seed", Integer),
    Column("rank", Integer),
    Column("score", Double),
    Column("tiebreaks", Json),
)

tournament_boards = Table(
    "tournament_boards",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("round", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # The tournament's version when this row last changed.
    Column("version", Integer, nullable=False),
    Column("seat0_user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("seat1_user_id", ForeignKey("users.id"), index=True),
    Column("computer_seat", Integer),
    Column("game_id", ForeignKey("games.id"), unique=True),
    Column("seat0_score", Double),
    Column("seat1_score", Double),
    Column("outcome", Text),
    Column("over_the_board", Boolean, nullable=False),
    Column("corrected", Boolean, nullable=False),
    Column("fixed", Boolean, nullable=False),
    CheckConstraint(
        "(outcome IS NULL) = (seat0_score IS NULL) AND (outcome IS NULL) = (seat1_score IS NULL)",
        name="scores_with_an_outcome",
    ),
)

tournament_log = Table(
    "tournament_log",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Instant, nullable=False),
    Column("kind", Text, nullable=False),
    Column("by_id", Serial),
    # Set for a message, which goes with its writer's account. A director's other acts stay.
    Column("author_id", Serial, index=True, info=PERSONAL),
    Column("round", Integer),
    Column("board", Integer),
    Column("player0_id", Serial),
    Column("player1_id", Serial),
    Column("scores", Json),
    Column("previous", Json),
    Column("text", Text),
    Index(None, "tournament_id", "kind", "id"),
)

tournament_chat_lines = Table(
    "tournament_chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tournament_id", ForeignKey("tournaments.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "tournament_id", "id"),
    sqlite_autoincrement=True,
)

# A club that is closed keeps its row, for its tournaments, and has no members.
clubs = Table(
    "clubs",
    metadata,
    Column("id", Id, primary_key=True),
    Column("name", Text, nullable=False),
    Column("description", Text, nullable=False, server_default=""),
    Column("entry", Text, nullable=False, server_default="code"),
    Column("code", Text, nullable=False, unique=True),
    Column("pupils_chat", Boolean, nullable=False, server_default=true()),
    Column("pupils_kept", Boolean, nullable=False, server_default=false()),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    Column("closed_at", Instant),
    CheckConstraint("entry IN ('open', 'code')", name="open_or_code"),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
    Column("role", Text, nullable=False, server_default="member"),
    Column("joined_at", Instant, nullable=False, server_default=func.current_timestamp()),
    CheckConstraint("role IN ('leader', 'member')", name="leader_or_member"),
)

# Those whom a leader has removed, and who cannot join again.
club_removals = Table(
    "club_removals",
    metadata,
    Column("club_id", ForeignKey("clubs.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
)

club_chat_lines = Table(
    "club_chat_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("club_id", ForeignKey("clubs.id"), nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("text", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "club_id", "id"),
    sqlite_autoincrement=True,
)

# The accounts that a club's leaders look after. A trigger deletes the row of one that becomes a moderator.
pupils = Table(
    "pupils",
    metadata,
    Column("user_id", Serial, primary_key=True, autoincrement=False, info=PERSONAL),
    Column("club_id", Id, nullable=False, index=True),
    Column("real_name", Text, nullable=False, server_default=""),
    Column("chat", Boolean, nullable=False, server_default=true()),
    Column("last_visit", Instant),
    ForeignKeyConstraint(
        ["club_id", "user_id"], ["club_members.club_id", "club_members.user_id"], ondelete="CASCADE"
    ),
)

reviews = Table(
    "reviews",
    metadata,
    Column("key", Text, primary_key=True),
    Column("review", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
)

# In a cluster, the position of each running game that bars the engine. Ended games are swept out.
guarded_positions = Table(
    "guarded_positions",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("fingerprint", BigInteger, index=True),
)

EVIDENCE_IS_UNFINISHED = "done < total"

# `samples` lists the games to measure, each with its players, and `done` of them have been.
evidence_requests = Table(
    "evidence_requests",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("tournament_id", ForeignKey("tournaments.id")),
    Column("rule", Text),
    Column("rating", Integer),
    Column("samples", Json, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("created_at", Instant, nullable=False),
    _partial_index("id", EVIDENCE_IS_UNFINISHED),
    sqlite_autoincrement=True,
)

game_measures = Table(
    "game_measures",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column(
        "user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True, info=PERSONAL
    ),
    Column("method", Text, nullable=False),
    Column("measures", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
)

heartbeats = Table(
    "heartbeats",
    metadata,
    Column("node", Text, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("stopped", Boolean, nullable=False, server_default=false()),
)

commands = Table(
    "commands",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("command", Text, nullable=False),
    Column("target", Text, nullable=False),
    Column("argument", Text),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    Column("outcome", Text),
    Column("reason", Text),
    Column("minutes", Integer),
    Column("report_id", Serial),
    # On PostgreSQL its default is the role that is signed in.
    Column("actor", Text),
    CheckConstraint(
        "command IN ('abort', 'void', 'warn', 'mute', 'unmute', 'ban', 'unban', 'dismiss', 'remove_line',"
        " 'delete_pupil')"
        " OR (command IN ('rename', 'reset_password', 'silence', 'unsilence', 'enter_club')"
        " AND argument IS NOT NULL)",
        name="known_and_complete",
    ),
    _partial_index("id", "outcome IS NULL"),
)

announcements = Table(
    "announcements",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("text", Text, nullable=False),
    Column("created_at", Instant, nullable=False, server_default=func.current_timestamp()),
    CheckConstraint("length(text) BETWEEN 1 AND 500", name="at_most_500_characters"),
)

# Users whom every node should read again. A trigger adds a row when an operator sets a flag.
user_changes = Table(
    "user_changes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", Serial, nullable=False),
    sqlite_autoincrement=True,
)

# Names are copied and ids are no keys, since an entry outlives the accounts that it speaks of.
audit = Table(
    "audit",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("at", Instant, nullable=False),
    Column("via", Text, nullable=False),
    Column("actor_id", Serial),
    Column("actor", Text),
    Column("act", Text, nullable=False),
    Column("user_id", Serial),
    Column("user_name", Text),
    *_particulars(),
    Column("report_id", Serial),
    *(Index(None, column, "id") for column in ("user_id", "actor_id", "act")),
)

# Empty, except inside a transaction that writes its own entry in the audit, so that triggers write none.
self_audited = Table("self_audited", metadata, Column("yes", Boolean, nullable=False))

user_notices = Table(
    "user_notices",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, info=PERSONAL),
    Column("kind", Text, nullable=False),
    Column("at", Instant, nullable=False),
    *_particulars(),
    Index(None, "user_id", "id"),
    sqlite_autoincrement=True,  # acknowledging a notice twice must not remove a later one
)

reports = Table(
    "reports",
    metadata,
    Column("id", Serial, primary_key=True),
    # Equal for all reports of one thing, which therefore share a row.
    Column("subject", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("user_id", ForeignKey("users.id"), index=True),
    Column("user_name", Text),
    *_place_columns(),
    Column("line_id", Serial),
    Column("line_text", Text),
    Column("lines", Json, nullable=False),
    Column("created_at", Instant, nullable=False),
    Column("updated_at", Instant, nullable=False),
    Column("outcome_id", ForeignKey("audit.id")),
    _partial_index("id", "outcome_id IS NULL"),
    _partial_index("outcome_id", "outcome_id IS NOT NULL"),
    sqlite_autoincrement=True,
)

complaints = Table(
    "complaints",
    metadata,
    Column("report_id", ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("reason", Text, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", Instant, nullable=False),
)

silences = Table(
    "silences",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("place", Text, nullable=False),
    Column("place_id", Text, nullable=False),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True, info=PERSONAL),
    Column("until", Instant, nullable=False),
    Index(None, "place", "place_id", "user_id", unique=True),
)

# Triggers on `users` add the name that a sanctioned user gives up, and refuse it to everybody else.
held_names = Table(
    "held_names",
    metadata,
    Column("name_key", Text, primary_key=True),
    Column("user_id", Serial, nullable=False),
    Column("since", Instant, nullable=False),
)

# Games that a player aborted or left.
walkouts = Table(
    "walkouts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False, info=PERSONAL),
    Column("game_id", Text, nullable=False),
    Column("at", Instant, nullable=False),
    Index(None, "user_id", "at"),
)

# Empty, except inside a transaction that has lifted the guards on games and ratings.
maintenance = Table("maintenance", metadata, Column("reason", Text, nullable=False))
