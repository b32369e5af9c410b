"""Puzzles, what each user has done with them, and the wins that were missed in games."""

from sqlalchemy import Boolean, CheckConstraint, Column, Double, ForeignKey, Index, Integer, Table, Text

from wuzi.store.db.tables.columns import PERSONAL, Id, Instant, Json, metadata, partial_index


def _rating_columns() -> list[Column[float]]:
    return [Column(name, Double, nullable=False) for name in ("rating", "deviation", "volatility")]


# `source` is stock, game, lesson or set. Only `offered` puzzles are chosen for users, and a `turned` one is
# shown to each in an orientation of their own. `tried` and `solved` count the attempts that moved the rating.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source", Text, nullable=False),
    Column("offered", Boolean, nullable=False),
    Column("turned", Boolean, nullable=False),
    Column("rule", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("goal", Text, nullable=False),
    Column("themes", Text, nullable=False),
    *_rating_columns(),
    Column("tried", Integer, nullable=False, server_default="0"),
    Column("solved", Integer, nullable=False, server_default="0"),
    Column("created_at", Instant, nullable=False),
    Column("solution", Text, nullable=False),
    Column("setup", Json, nullable=False),
    Index(None, "offered", "rating"),
)

# `lines` are those that the server has given the user, in the puzzle's stored orientation. A row without
# `tried_at` only remembers the theme by which the user chose the puzzle. The last six columns are set
# together, when the first attempt is rated; `number` counts the user's rated attempts from 1.
puzzle_progress = Table(
    "puzzle_progress",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    Column("puzzle_id", ForeignKey("puzzles.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("chosen_theme", Text),
    Column("lines", Text, nullable=False),
    Column("last_failure", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("tried_at", Instant),
    Column("solved_at", Instant),
    Column("number", Integer),
    Column("rated_at", Instant),
    Column("won", Boolean),
    Column("puzzle_rating", Integer),
    Column("rating_after", Integer),
    Column("rating_change", Integer),
    Index(None, "user_id", "number", unique=True),
)

puzzle_ratings = Table(
    "puzzle_ratings",
    metadata,
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, info=PERSONAL),
    *_rating_columns(),
    *(Column(name, Integer, nullable=False) for name in ("tried", "solved", "streak", "best_streak")),
    Column("rated_at", Instant, nullable=False),
    CheckConstraint("deviation > 0 AND volatility > 0", name="uncertainty"),
)

SEARCH_IS_OPEN = "NOT done"

# Games to search for missed wins, once `reviews` has the key. The key is null until it has been worked out.
missed_win_searches = Table(
    "missed_win_searches",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("review_key", Text),
    Column("done", Boolean, nullable=False),
    partial_index("review_key", SEARCH_IS_OPEN),
)

# It names a seat and not a user, so it follows a guest's game to their account.
missed_wins = Table(
    "missed_wins",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("move", Integer, primary_key=True, autoincrement=False),
    Column("seat", Integer, nullable=False),
    Column("puzzle_id", ForeignKey("puzzles.id"), nullable=False, index=True),
)
