"""A set's entries, from what users bring and as they are shown."""

from dataclasses import asdict, replace
from typing import Any

from pydantic import TypeAdapter

from wuzi.protocol.homework import MAX_COMMENT, MAX_ENTRY_NAME, MAX_STONES, EntryFlaw, SetEntry
from wuzi.protocol.puzzles import PuzzlePosition, PuzzleView
from wuzi.puzzles.collection import Found
from wuzi.puzzles.stock import puzzle_id
from wuzi.puzzles.terms import Goal, Puzzle
from wuzi.records import Phrase
from wuzi.rules import Color, Rule, Setup
from wuzi.services.accounts.user_text import tidy
from wuzi.store.puzzle_sets import Entry

_PHRASES = TypeAdapter(tuple[Phrase, ...])


def drawn_entry(rule: Rule, size: int, setup: Setup, goal: Goal | None) -> Entry:
    """One that waits to be checked, unless it is plain that it cannot be a puzzle."""
    setup = _without_history(setup, size)
    stones = len(setup.black) + len(setup.white) + len(setup.moves)
    if stones > MAX_STONES:
        return Entry(flaw="too_many_stones")
    return Entry(position=_stored(rule, size, setup), goal=goal, flaw=None if stones else "empty")


def found_entry(found: Found, number: int, rule: Rule, goal: Goal | None) -> Entry:
    """A position under a rule that Wuzi lacks is kept under `rule`, so that its maker can have it checked."""
    if (setup := found.setup()) is None:
        return Entry(flaw="unreadable", phrases=[*map(asdict, found.phrases)], number=number)
    entry = drawn_entry(found.rule or rule, found.size, setup, goal)
    flaw: EntryFlaw | None = None if found.rule else "unsupported_rule"
    return replace(
        entry,
        flaw=entry.flaw or flaw,
        name=entry_name(found.name),
        comment=paragraphs(found.comment[:MAX_COMMENT]),
        number=number,
        side_guessed=found.side_guessed,
    )


def sound_entry(entry: Entry, puzzle: Puzzle) -> Entry:
    """It still needs the puzzle's row."""
    problem = puzzle.problem
    position = _stored(problem.rule, problem.size, problem.setup)
    return replace(
        entry, position=position, goal=problem.goal, likeness=puzzle_id(problem), rating=puzzle.rating
    )


def position_of(entry: Entry) -> PuzzlePosition | None:
    return PuzzlePosition.model_validate(entry.position) if entry.position else None


def with_side(position: PuzzlePosition, color: Color) -> Setup:
    if position.setup.to_move == color:
        return position.setup
    board = position.setup.board(position.size)
    return Setup(tuple(board.stones(Color.BLACK)), tuple(board.stones(Color.WHITE)), color)


def entry_view(entry: Entry) -> SetEntry:
    return SetEntry(
        id=entry.id,
        name=entry.name,
        comment=entry.comment,
        position=position_of(entry),
        goal=Goal(entry.goal) if entry.goal else None,
        puzzle=entry.puzzle_id,
        rating=entry.rating,
        flaw=entry.flaw,
        phrases=_PHRASES.validate_python(entry.phrases),
        number=entry.number,
        side_guessed=entry.side_guessed,
        drawn=entry.drawn,
    )


def is_finished(puzzle: PuzzleView) -> bool:
    return puzzle.progress.solved or puzzle.progress.revealed


def entry_name(text: str) -> str:
    return tidy(text[: 2 * MAX_ENTRY_NAME])[:MAX_ENTRY_NAME]


def paragraphs(text: str) -> str:
    return "\n".join(map(tidy, text.splitlines())).strip()


def _without_history(setup: Setup, size: int) -> Setup:
    """The stones, with only the opponent's last move as a move."""
    board, last = setup.board(size), tuple(move for move in setup.moves[-1:] if move != "pass")
    black, white = (tuple(point for point in board.stones(color) if point not in last) for color in Color)
    return Setup(black, white, setup.to_move.opponent if last else setup.to_move, last)


def _stored(rule: Rule, size: int, setup: Setup) -> dict[str, Any]:
    return PuzzlePosition(rule=rule, size=size, setup=setup).model_dump(mode="json")
