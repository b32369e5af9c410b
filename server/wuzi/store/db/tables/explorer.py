"""The explorer's index of positions, and the collections that operators have imported."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    SmallInteger,
    Table,
    Text,
)

from wuzi.store.db.tables.columns import Id, Instant, Json, Serial, metadata

# A game played here has a `game_id`, and an imported one a `fingerprint`. A day is a number like 20240131.
explorer_games = Table(
    "explorer_games",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game_id", ForeignKey("games.id"), unique=True),
    Column("fingerprint", Id, unique=True),
    Column("rule", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("band", SmallInteger, nullable=False),
    Column("day", Integer, nullable=False),
    sqlite_autoincrement=True,  # an imported game's id is in links
)

# A row for each position of each game. `game` is no foreign key, which would need a second index this large.
explorer_positions = Table(
    "explorer_positions",
    metadata,
    Column("key", BigInteger, primary_key=True),
    Column("band", SmallInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("game", BigInteger, primary_key=True),
    Column("ply", SmallInteger, nullable=False),
    Column("move", SmallInteger, nullable=False),
    Column("result", SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)

# Only for popular positions. A period is a month like 202401, a year, or 0 for all time.
explorer_counts = Table(
    "explorer_counts",
    metadata,
    Column("key", BigInteger, primary_key=True),
    Column("min_rating", SmallInteger, primary_key=True),
    Column("period", Integer, primary_key=True),
    Column("move", SmallInteger, primary_key=True),
    Column("black", Integer, nullable=False),
    Column("draws", Integer, nullable=False),
    Column("white", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Two rows for each game, so that a player's games lie together. `player` is "user ID", or "name NAME".
explorer_players = Table(
    "explorer_players",
    metadata,
    Column("player", Id, primary_key=True),
    Column("rule", Id, primary_key=True),
    Column("size", SmallInteger, primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("game", BigInteger, primary_key=True),
    Column("is_black", Boolean, primary_key=True),
    Column("band", SmallInteger, nullable=False),
    sqlite_with_rowid=False,
)

# One row: how far the games that ended before there was an explorer have been read.
explorer_backfill = Table(
    "explorer_backfill",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("ended_at", Instant, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("done", Boolean, nullable=False),
)

imported_games = Table(
    "imported_games",
    metadata,
    Column("id", ForeignKey("explorer_games.id", ondelete="CASCADE"), primary_key=True),
    Column("collection", Text, nullable=False, index=True),
    Column("black", Text, nullable=False),
    Column("white", Text, nullable=False),
    Column("black_rating", Integer),
    Column("white_rating", Integer),
    Column("winner", Text, nullable=False),
    Column("event", Text, nullable=False),
    Column("date", Text, nullable=False),
    Column("opening_name", Text),
    Column("setup", Json, nullable=False),
    Column("record", LargeBinary, nullable=False),
)
