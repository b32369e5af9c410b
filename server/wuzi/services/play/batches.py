"""Doing one thing to many games, in few queries and commits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import TypeVar

from wuzi.services.play.live_game import LiveGame
from wuzi.store.db.database import Unavailable

logger = logging.getLogger(__name__)

T = TypeVar("T")

PAGE = 200


def pages(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + PAGE] for start in range(0, len(items), PAGE))


async def for_each(games: list[LiveGame], action: Callable[[LiveGame], Awaitable[None]]) -> None:
    """A page at once, so that they share commits. A fault in one game does not stop the others."""
    for page in pages(games):
        outcomes = await asyncio.gather(*map(action, page), return_exceptions=True)
        for live, outcome in zip(page, outcomes, strict=True):
            if isinstance(outcome, Unavailable):
                raise outcome
            if outcome is not None:
                logger.error(
                    "A game could not be brought up to date.", exc_info=outcome, extra={"game": live.id}
                )
