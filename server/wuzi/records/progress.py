"""Telling how far a long job has come, as a share from 0 to 1."""

from collections.abc import Callable

Progress = Callable[[float], None]


def unwatched(_share: float) -> None:
    """For a job whose progress nobody has asked for."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """For a step that takes the whole job from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
