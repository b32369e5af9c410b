"""Telling several listeners of something that has already happened."""

import logging
from collections.abc import Callable, Iterable
from typing import ParamSpec

logger = logging.getLogger(__name__)

P = ParamSpec("P")


def notify(listeners: Iterable[Callable[P, object]], *args: P.args, **kwargs: P.kwargs) -> None:
    """A listener's failure is logged. It reaches neither the caller nor the other listeners."""
    for listener in listeners:
        try:
            listener(*args, **kwargs)
        except Exception:
            logger.exception("A listener failed.")
