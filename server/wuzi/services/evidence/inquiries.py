"""Who may ask for evidence about whom, and asking."""

from dataclasses import dataclass
from typing import NamedTuple

from wuzi.evidence.comparison import FEWEST_GAMES, FEWEST_MOVES, FEWEST_PEERS
from wuzi.protocol.errors import Rejection
from wuzi.protocol.evidence import Evidence, EvidenceMinimums, EvidenceRequest
from wuzi.services.accounts.accounts import Identity
from wuzi.services.accounts.views import user_view
from wuzi.services.evidence.measuring import Measuring
from wuzi.services.evidence.planning import plan
from wuzi.services.evidence.reports import report
from wuzi.services.history.history import History
from wuzi.services.node.limits import Limits
from wuzi.services.node.time_source import TimeSource
from wuzi.services.node.workers import require_pool
from wuzi.services.tournaments.edit import check_director
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.audit import Actor, Entry, Place
from wuzi.store.db.rows import User
from wuzi.store.evidence import EvidenceStore
from wuzi.store.games import GameStore

# Unfinished requests about tournaments, and as many again about the whole site.
MAX_WAITING = 50


class _Subject(NamedTuple):
    user: User
    tournament: Place | None


@dataclass(kw_only=True)
class Inquiries:
    store: EvidenceStore
    games: GameStore
    measuring: Measuring
    history: History
    tournaments: TournamentStates
    limits: Limits
    time: TimeSource

    async def show(self, asker: Identity, name: str, tournament_id: str | None) -> Evidence:
        user, place = await self._subject(asker, name, tournament_id)
        request = await self.store.latest(user.id, tournament_id)
        return Evidence(
            user=user_view(user),
            tournament_name=place and place.name,
            available=self.measuring.is_available,
            minimums=EvidenceMinimums(games=FEWEST_GAMES, moves=FEWEST_MOVES, peers=FEWEST_PEERS),
            report=request and await report(request, self.store, self.games),
        )

    async def ask(self, asker: Identity, name: str, form: EvidenceRequest) -> Evidence:
        """Asking for what is being worked on already keeps its place in the queue."""
        user, place = await self._subject(asker, name, form.tournament)
        require_pool(self.measuring.reviews.pool)
        self.limits.evidence.take(asker.user.id)
        now = self.time.now()
        entry = Entry(at=now, actor=Actor.of(asker.user), act="evidence", place=place).about(user)
        earlier = await self.store.latest(user.id, form.tournament)
        if earlier and not earlier.is_finished and form.rule in (None, earlier.rule):
            await self.store.note_asking(entry)
        else:
            waiting = (await self.store.waiting()).values()
            if sum(bool(each) == bool(place) for each in waiting) >= MAX_WAITING:
                raise Rejection(
                    "analysis_busy", "Too many requests for evidence are waiting.", retry_after=300
                )
            await self.store.add(await plan(self.store, user.id, form.tournament, form.rule, now), entry)
            self.measuring.wake()
        return await self.show(asker, name, form.tournament)

    async def _subject(self, asker: Identity, name: str, tournament_id: str | None) -> _Subject:
        if tournament_id is None:
            if not asker.is_moderator:
                raise Rejection("not_moderator", "Only a moderator can ask about all of a player's games.")
            return _Subject((await self.history.account(name)).user, None)
        tournament = (await self.tournaments.current(tournament_id)).tournament
        if not asker.is_moderator:
            check_director(tournament, asker.user)
        user = (await self.history.account(name)).user
        if user.id not in tournament.entrants:
            raise Rejection("not_joined", f"{user.name} is not in this tournament.")
        return _Subject(user, Place("tournament", tournament_id, tournament.plan.name))
