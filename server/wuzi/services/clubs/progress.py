"""The leaders' table of their pupils: games, ratings over time, and last visits."""

from dataclasses import dataclass, field
from datetime import UTC, datetime

from wuzi.protocol.clubs import PupilRating, Pupils, PupilView
from wuzi.protocol.rest import Results
from wuzi.rules import Rule
from wuzi.services.accounts.views import user_view
from wuzi.services.clubs.access import Access
from wuzi.services.history.spreadsheets import as_text, csv_file
from wuzi.services.node.limits import Limits
from wuzi.services.node.presence import Presence
from wuzi.services.node.time_source import TimeSource
from wuzi.store.clubs.pupils import Progress, Pupil, PupilStore
from wuzi.store.db.rows import User
from wuzi.store.tallies import Tally
from wuzi.system.pacing import gently

_HISTORY_POINTS = 30
_VISITS_WRITTEN_EVERY = 5000
_NO_GAMES = Tally(0, 0, 0)


@dataclass(kw_only=True)
class ClassProgress:
    access: Access
    store: PupilStore
    presence: Presence
    limits: Limits
    time: TimeSource
    # Whoever has come or gone since the last writing. A visit costs nothing more until then.
    _seen: set[int] = field(default_factory=set, init=False)

    def start(self) -> None:
        self.presence.listen(lambda user_id: self._seen.add(user_id) if user_id else None)
        self.time.every(_VISITS_WRITTEN_EVERY, self._write_visits)

    async def table(self, leader: User, id: str) -> Pupils:
        await self.access.as_leader(id, leader)
        self.limits.class_lists.take(leader.id)
        pupils, progress = await self.store.of_club(id), await self.store.progress(id, _HISTORY_POINTS)
        return Pupils(items=[self._view(pupil, progress) async for pupil in gently(pupils)])

    async def file(self, leader: User, id: str) -> bytes:
        """The table as CSV, with each rating as it was after the first rated game and as it is."""
        tallies = [f"{word}{against}" for against in ("", " against computer") for word in Tally._fields]
        ratings = [f"{rule} {word}" for rule in Rule for word in ("first rating", "rating")]
        rows = [_cells(pupil) async for pupil in gently((await self.table(leader, id)).items)]
        return csv_file([["name", "real name", "last visit (UTC)", "games", *tallies, *ratings], *rows])

    def _view(self, pupil: Pupil, progress: Progress) -> PupilView:
        id, now = pupil.user.id, self.time.now()
        online = self.presence.is_known_online(id)
        return PupilView(
            **dict(user_view(pupil.user)),
            real_name=pupil.real_name,
            chat=pupil.chat,
            online=online,
            created_at=pupil.created_at,
            last_visit=now if online or id in self._seen else pupil.last_visit,
            results=Results(**progress.against_people.get(id, _NO_GAMES)._asdict()),
            against_computer=Results(**progress.against_computer.get(id, _NO_GAMES)._asdict()),
            ratings={
                rule: PupilRating(
                    rating=round(row.rating.rating),
                    provisional=row.rating_at(now).provisional,
                    history=progress.histories.get((id, rule), []),
                )
                for rule in Rule
                if (row := progress.ratings.get((id, rule)))
            },
        )

    async def _write_visits(self) -> None:
        seen, self._seen = self._seen, set()
        await self.store.note_visits(list(seen), self.time.now())


def _cells(pupil: PupilView) -> list[object]:
    visit = pupil.last_visit and f"{datetime.fromtimestamp(pupil.last_visit / 1000, UTC):%Y-%m-%d %H:%M}"
    tallies = [count for results in (pupil.results, pupil.against_computer) for _, count in results]
    cells: list[object] = [as_text(pupil.name), as_text(pupil.real_name), visit, sum(tallies), *tallies]
    for rating in map(pupil.ratings.get, Rule):
        cells += [rating.history[0][1] if rating and rating.history else None, rating and rating.rating]
    return cells
