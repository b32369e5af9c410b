"""What can be wrong with a class list. No problem quotes a cell, since any cell may be a child's name."""

from collections.abc import Sequence

from wuzi.protocol.errors import Rejection
from wuzi.records import Phrase

_IN_A_MESSAGE = 10


class Unreadable(Exception):
    """A problem after which no row can be read."""

    def __init__(self, key: str, **values: int) -> None:
        self.problem = problem(key, **values)


def problem(key: str, **values: int) -> Phrase:
    return Phrase(key, dict(values))


def refusal(problems: Sequence[Phrase]) -> Rejection:
    is_ambiguous = any(each.key.startswith("which_") for each in problems)
    sentences = [str(each) for each in problems[:_IN_A_MESSAGE]]
    if more := len(problems) - len(sentences):
        sentences.append(f"There are {more} more.")
    return Rejection(
        "ambiguous_class_list" if is_ambiguous else "bad_class_list",
        " ".join(["No account was made.", *sentences]),
        phrases=tuple(problems),
    )
