"""The engine's best lines in a position, sent again each time that it has searched deeper."""

from dataclasses import dataclass, field
from functools import partial

from wuzi.engine import terms
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Analyzed
from wuzi.protocol.requests import AnalyzeRequest
from wuzi.rules import verdict
from wuzi.runners.pool import Pool
from wuzi.services.node.hub import Client
from wuzi.services.node.limits import Limits
from wuzi.services.node.workers import require_pool
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.study.jobs import EngineJob, EngineJobs, Viewer
from wuzi.services.study.lines import LineSearch
from wuzi.services.study.queue import JobQueue

# Nodes for each report of an analysis. The first comes at once, and the last after about 15 s.
_EFFORTS = 15_000, 75_000, 300_000, 1_000_000, 2_500_000, 5_000_000, 7_500_000
# A longer analysis goes on with these, for about two minutes.
_LONGER_EFFORTS = (15_000_000,) * 8
_LONGER_PER_WORKER = 6


class _LongerKey:
    """The key of a job that thinks longer."""


@dataclass(kw_only=True)
class Analysis:
    pool: Pool | None
    jobs: EngineJobs
    fair_play: FairPlay
    limits: Limits
    _longer: JobQueue = field(init=False)

    def __post_init__(self) -> None:
        # However many people ask to think on, they take only one share of each worker from everybody else.
        self._longer = JobQueue(self.pool.size if self.pool else 0)

    async def analyze(self, client: Client, request: AnalyzeRequest) -> None:
        pool, position = require_pool(self.pool), request.position
        await self.fair_play.check(client.user.id, position.size, position.setup)
        if verdict(board := position.setup.board(position.size), position.rule):
            raise Rejection("position_is_over", "The game is already over in that position.")
        viewer = Viewer(client, request.id, "analysis")
        self.limits.analyses.take(client.user.id)
        check_fouls_can_be_judged(position.rule, position.size, position.setup)
        self.jobs.replace_earlier(viewer)
        self.jobs.check_room("analysis", pool.size)
        thinking_on = sum(isinstance(key, _LongerKey) for key in self.jobs)
        if request.longer and thinking_on >= pool.size * _LONGER_PER_WORKER:
            message = f"The engine has its limit of {thinking_on} longer analyses under way."
            raise Rejection("analysis_busy", message, retry_after=60)
        to_search = terms.Position(board, position.setup.to_move, position.rule)
        search = LineSearch(to_search, request.lines, request.level, request.within)
        key = _LongerKey() if request.longer else object()
        self.jobs.join(viewer, key, partial(self._run, pool, search, request.longer))

    async def _run(self, pool: Pool, search: LineSearch, longer: bool, job: EngineJob) -> None:
        reports = _Reports(pool, search, job)
        await reports.deepen(_EFFORTS, is_last=not longer)
        if reports.is_final:
            return
        async with self._longer.turn(reports.tell):
            reports.tell()
            await reports.deepen(_LONGER_EFFORTS, is_last=True)


class _Reports:
    """Searches again and again, and tells a job's viewers the deepest result."""

    def __init__(self, pool: Pool, search: LineSearch, job: EngineJob) -> None:
        self._pool, self._search, self._job = pool, search, job
        self._deepest = terms.Analysis((), 0, 0, 0)
        self.is_final = False

    async def deepen(self, efforts: tuple[int, ...], *, is_last: bool) -> None:
        for count, nodes in enumerate(efforts, 1):
            found = await self._pool.analyze(self._search.request(nodes))
            is_proven = all(line.wins_in for line in found.lines)
            # A search on another worker, or among other searches, may not get as far as the one before it.
            if is_proven or found.depth >= self._deepest.depth:
                self._deepest = found
            # A longer search may still find a quicker win, but nobody needs it.
            self.is_final = (is_proven and nodes > _EFFORTS[1]) or (is_last and count == len(efforts))
            self.tell()
            if self.is_final:
                return

    def tell(self, place: int | None = None) -> None:
        lines, depth = self._search.views(self._deepest), self._deepest.depth
        self._job.tell(partial(Analyzed, lines=lines, depth=depth, final=self.is_final, place=place))
