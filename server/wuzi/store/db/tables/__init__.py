"""The schema, in a module for each feature. A change here needs a new file in migrations/versions."""

# Backups and account deletion go through `metadata`, so it must hold every table.
from wuzi.store.db.tables import (  # noqa: F401
    accounts,
    clubs,
    explorer,
    fair_play,
    following,
    homework,
    inbox,
    moderation,
    operating,
    play,
    puzzles,
    scores,
    studies,
    study_trees,
    tournaments,
)
