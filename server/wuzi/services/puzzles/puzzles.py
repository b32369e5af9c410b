"""The parts of the feature, put together."""

from wuzi.runners.pool import Pool
from wuzi.services.node.heartbeat import Heartbeat
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import GameCache
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.puzzles.choosing import Choosing
from wuzi.services.puzzles.judging import Judging
from wuzi.services.puzzles.library import Library
from wuzi.services.puzzles.missed_wins import MissedWins
from wuzi.services.puzzles.mistakes import Mistakes
from wuzi.services.puzzles.records import Records
from wuzi.services.puzzles.showing import Showing
from wuzi.services.puzzles.solving import Solving
from wuzi.services.study.reviews import Reviews
from wuzi.store.db.database import Database
from wuzi.store.puzzles.library import PuzzleStore
from wuzi.store.puzzles.misses import MissStore
from wuzi.store.puzzles.progress import ProgressStore
from wuzi.store.puzzles.records import RecordStore


class Puzzles:
    def __init__(
        self,
        *,
        database: Database,
        pool: Pool | None,
        games: GameCache,
        reviews: Reviews,
        fair_play: FairPlay,
        heartbeat: Heartbeat,
        limits: Limits,
        time: TimeSource,
    ) -> None:
        store, progress, misses = PuzzleStore(database), ProgressStore(database), MissStore(database)
        self.judging = Judging(pool)
        self.library = library = Library(store=store, time=time)
        self.showing = showing = Showing(library=library, progress=progress, misses=misses, time=time)
        self.choosing = Choosing(
            library=library,
            showing=showing,
            store=store,
            progress=progress,
            misses=misses,
            limits=limits,
            time=time,
        )
        self.solving = Solving(
            library=library,
            judging=self.judging,
            progress=progress,
            fair_play=fair_play,
            limits=limits,
            time=time,
        )
        self.records = Records(store=RecordStore(database), progress=progress, limits=limits, time=time)
        self._search: MissedWins | None = None
        if pool:
            self._search = MissedWins(
                pool=pool,
                store=misses,
                reviews=reviews.store,
                library=library,
                games=games,
                heartbeat=heartbeat,
                time=time,
            )
            reviews.on_game_asked.append(self._search.on_review_asked)
            reviews.on_stored.append(self._search.wake)
        self.mistakes = Mistakes(store=misses, search=self._search, showing=showing, limits=limits)

    def start(self) -> None:
        if self._search:
            self._search.start()

    def stop(self) -> None:
        if self._search:
            self._search.stop()
