"""The engine's opinion of a position or a game, for those who may fairly have it."""

import hashlib
from dataclasses import dataclass
from functools import partial

from wuzi.engine import terms
from wuzi.engine.review import METHOD, review
from wuzi.engine.terms import Outlook, SearchRequest
from wuzi.protocol.errors import Rejection
from wuzi.protocol.messages import Analyzed, Reviewed, ReviewProgress
from wuzi.protocol.requests import AnalyzeRequest, ReviewRequest
from wuzi.protocol.study import LineView, Position
from wuzi.rules import verdict
from wuzi.runners.pool import Pool
from wuzi.services.computer.seats import Computer
from wuzi.services.node.hub import Client
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.play.cache import Games
from wuzi.services.play.fair_play import check_fair
from wuzi.services.play.live_game import LiveGame
from wuzi.services.study.jobs import KINDS, Studies, Study, Viewer
from wuzi.store.reviews import ReviewStore

# Nodes for each report of an analysis. The first comes at once, and the last after about 15 s.
_EFFORTS = 30_000, 150_000, 600_000, 2_000_000, 5_000_000, 10_000_000, 15_000_000
_STUDIES_PER_WORKER = 50


@dataclass(kw_only=True)
class Analysis:
    computer: Computer
    games: Games
    studies: Studies
    reviews: ReviewStore
    limits: Limits
    time: TimeSource

    async def analyze(self, client: Client, request: AnalyzeRequest) -> None:
        pool, position = self.computer.require_pool(), request.position
        await check_fair(self.games, client.user.id, position.size, position.setup)
        if verdict(board := position.setup.board(position.size), position.rule):
            raise Rejection("position_is_over", "The game is already over in that position.")
        viewer = Viewer(client, request.id, "analysis")
        self.limits.analyses.take(client.user.id)
        self.studies.make_way_for(viewer)
        self._check_room(pool)
        to_search = terms.Position(board, position.setup.to_move, position.rule)
        self.studies.join(viewer, object(), partial(_analyze, pool, to_search, request.lines))

    async def review(self, client: Client, request: ReviewRequest) -> None:
        position, unjudged = await self._to_review(request)
        await check_fair(self.games, client.user.id, position.size, position.setup)
        viewer = Viewer(client, request.id, "review")
        key = hashlib.sha256(f"{METHOD} {unjudged} {position.model_dump_json()}".encode()).hexdigest()
        if stored := await self.reviews.get(key):
            self.studies.leave(client, "review")
            viewer.tell(partial(Reviewed, review=stored))
            return
        pool = self.computer.require_pool()
        if key not in self.studies:
            self._check_room(pool)
            self.limits.reviews.take(client.user.id)
        self.studies.join(viewer, key, partial(self._review, pool, key, position, unjudged))

    def leave(self, client: Client) -> None:
        for kind in KINDS:
            self.studies.leave(client, kind)

    def observe(self, live: LiveGame) -> None:
        if live.game.settings.rated and live.game.result is None and self.studies:
            for user_id in live.user_ids:
                for kind in KINDS:
                    self.studies.dismiss(user_id, kind, "rated_game_running")

    async def _to_review(self, request: ReviewRequest) -> tuple[Position, int]:
        if request.position and request.game is None:
            return request.position, request.unjudged
        if request.position or request.game is None:
            raise Rejection("invalid_request", "Give either a game or a position to review.")
        game = (await self.games.current(request.game)).game
        if game.result is None:
            raise Rejection("game_not_over", "A game can be reviewed once it is over.")
        position = Position(rule=game.settings.rule, size=game.settings.size, setup=game.as_setup())
        return position, game.laid_out

    def _check_room(self, pool: Pool) -> None:
        if len(self.studies) >= pool.size * _STUDIES_PER_WORKER:
            raise Rejection("analysis_busy", "The engine has too much to study just now.", retry_after=10)

    async def _review(self, pool: Pool, key: str, position: Position, unjudged: int, study: Study) -> None:
        steps = review(position.rule, position.size, position.setup, unjudged)
        try:
            step = next(steps)
            while True:
                study.tell(partial(ReviewProgress, done=step.done, total=step.total))
                step = steps.send(await pool.analyze(step.request))
        except StopIteration as end:
            await self.reviews.add(key, end.value, self.time.now())
            study.tell(partial(Reviewed, review=end.value))


async def _analyze(pool: Pool, position: terms.Position, lines: int, study: Study) -> None:
    for nodes in _EFFORTS:
        found = await pool.analyze(SearchRequest(position, nodes, lines))
        # A longer search may still find a quicker win, but nobody needs it.
        is_settled = all(line.wins_in for line in found.lines) and nodes > _EFFORTS[1]
        final = is_settled or nodes == _EFFORTS[-1]
        views = [
            LineView(moves=line.moves, outlook=Outlook.of(line.score, position.color)) for line in found.lines
        ]
        study.tell(partial(Analyzed, lines=views, depth=found.depth, final=final))
        if final:
            return
