"""The engine's best lines in a position, sent again each time that it has searched deeper."""

from dataclasses import dataclass
from functools import partial

from wuzi.engine import terms
from wuzi.engine.terms import Outlook, SearchRequest
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Analyzed
from wuzi.protocol.requests import AnalyzeRequest
from wuzi.protocol.study import LineView
from wuzi.rules import verdict
from wuzi.runners.pool import Pool
from wuzi.services.node.hub import Client
from wuzi.services.node.limits import Limits
from wuzi.services.node.workers import require_pool
from wuzi.services.play.fair_play import FairPlay
from wuzi.services.play.setups import check_fouls_can_be_judged
from wuzi.services.study.jobs import EngineJob, EngineJobs, Viewer

# Nodes for each report of an analysis. The first comes at once, and the last after about 15 s.
_EFFORTS = 15_000, 75_000, 300_000, 1_000_000, 2_500_000, 5_000_000, 7_500_000


@dataclass(kw_only=True)
class Analysis:
    pool: Pool | None
    jobs: EngineJobs
    fair_play: FairPlay
    limits: Limits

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
        to_search = terms.Position(board, position.setup.to_move, position.rule)
        self.jobs.join(viewer, object(), partial(_analyze, pool, to_search, request.lines))


async def _analyze(pool: Pool, position: terms.Position, lines: int, job: EngineJob) -> None:
    for nodes in _EFFORTS:
        found = await pool.analyze(SearchRequest(position, nodes, lines))
        # A longer search may still find a quicker win, but nobody needs it.
        is_settled = all(line.wins_in for line in found.lines) and nodes > _EFFORTS[1]
        final = is_settled or nodes == _EFFORTS[-1]
        views = [
            LineView(moves=line.moves, outlook=Outlook.of(line.score, position.color)) for line in found.lines
        ]
        job.tell(partial(Analyzed, lines=views, depth=found.depth, final=final))
        if final:
            return
