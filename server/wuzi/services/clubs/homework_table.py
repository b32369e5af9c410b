"""The leaders' table of who has solved what, in how many tries."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuzi.protocol.homework import HomeworkRow, HomeworkTable, HomeworkWork
from wuzi.services.accounts.views import user_view
from wuzi.services.clubs.homework import ClubHomework
from wuzi.services.history.cursors import NUMBER, next_cursor, read_cursor
from wuzi.services.history.spreadsheets import as_text, csv_file, csv_rows
from wuzi.services.node.limits import Limits
from wuzi.store.clubs.homework import HomeworkStore, MemberWork, Work
from wuzi.store.db.rows import User
from wuzi.system.pacing import paced

# A page has as many members as make this many cells.
_CELLS = 4000
_MOST_ROWS = 200
_TOTALS = "solved", "solved without help", "solved late", "tries"


@dataclass(kw_only=True)
class HomeworkTables:
    homework: ClubHomework
    store: HomeworkStore
    limits: Limits

    async def page(self, leader: User, id: str, cursor: str | None) -> HomeworkTable:
        homework = await self.homework.as_leader(leader, id)
        self.limits.class_lists.take(leader.id)
        (after,) = read_cursor(cursor, NUMBER) or ("0",)
        ids = [each.puzzle_id for each in await self.store.puzzles(id)]
        limit = _rows_for(ids)
        found = await self.store.work(homework.club_id, ids, int(after), limit + 1)
        return HomeworkTable(
            due=homework.due,
            puzzles=ids,
            items=[_row(member, ids) async for member in paced(found[:limit])],
            next_cursor=next_cursor(found, limit, lambda member: (member.user.id,)),
        )

    async def file(self, leader: User, id: str) -> tuple[str, bytes]:
        """The homework's title, and the whole table as CSV with two columns for each puzzle."""
        homework = await self.homework.as_leader(leader, id)
        self.limits.class_lists.take(leader.id)
        puzzles = await self.store.puzzles(id)
        ids = [each.puzzle_id for each in puzzles]
        names = [f"puzzle {number} {each.name}".strip() for number, each in enumerate(puzzles, 1)]
        columns = (f"{name}{part}" for name in names for part in ("", ": tries"))
        parts, after = [csv_file([["name", "real name", *_TOTALS, *columns]])], 0
        while found := await self.store.work(homework.club_id, ids, after, _rows_for(ids)):
            self.limits.class_lists.spend(leader.id)
            parts += [csv_rows([_cells(member, ids, homework.due)]) async for member in paced(found)]
            after = found[-1].user.id
        return homework.title, b"".join(parts)


def _rows_for(puzzle_ids: Sequence[str]) -> int:
    return min(_MOST_ROWS, _CELLS // max(1, len(puzzle_ids)))


def _row(member: MemberWork, ids: Sequence[str]) -> HomeworkRow:
    work = [HomeworkWork(**each._asdict()) if each else None for each in map(member.work.get, ids)]
    return HomeworkRow(user=user_view(member.user), real_name=member.real_name, work=work)


def _cells(member: MemberWork, ids: Sequence[str], due: int) -> list[object]:
    solved = [work for work in member.work.values() if work.solved_at is not None]
    cells: list[object] = [
        as_text(member.user.name),
        as_text(member.real_name),
        len(solved),
        sum(not (work.hinted or work.revealed) for work in solved),
        sum(_is_late(work, due) for work in solved),
        sum(work.tries for work in member.work.values()),
    ]
    for work in map(member.work.get, ids):
        cells += [_in_words(work, due), work.tries] if work else ["not begun", None]
    return cells


def _is_late(work: Work, due: int) -> bool:
    return work.solved_at is not None and work.solved_at > due


def _in_words(work: Work, due: int) -> str:
    marks = {"late": _is_late(work, due), "hint": work.hinted, "solution shown": work.revealed}
    outcome = "not solved" if work.solved_at is None else "solved"
    return ", ".join([outcome, *(word for word, holds in marks.items() if holds)])
