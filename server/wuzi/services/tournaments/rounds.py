"""The next round: seeing its pairing, changing that, and starting it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import FixedBoards, RoundView
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.lobby.feed import SeekFeed
from wuzi.services.node.limits import Limits
from wuzi.services.play.starter import GameStarter
from wuzi.services.tournaments.edit import Edit, check_director, check_unfinished
from wuzi.services.tournaments.pairings import (
    check_can_pair,
    check_fixed,
    next_pairings,
    plan_at_start,
    whole_table,
)
from wuzi.services.tournaments.results import GameResults
from wuzi.services.tournaments.seating import boards_for, games_for, with_game
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.services.tournaments.swiss_pairer import SwissPairer
from wuzi.services.tournaments.views import round_view
from wuzi.store.db.database import Step
from wuzi.store.db.rows import User
from wuzi.store.seeks import making_way
from wuzi.store.tournaments.values import Board, Pairing, Tournament
from wuzi.store.users import name_key

_TRIES = 5
# A pairing counts as one act of its director for every this many players.
_PLAYERS_PER_ACT = 50


class _Outdated(Exception):
    """Another node changed the tournament while the round was being paired."""


@dataclass(kw_only=True)
class Rounds:
    states: TournamentStates
    results: GameResults
    pairer: SwissPairer
    starter: GameStarter
    seek_feed: SeekFeed
    computers: ComputerOpponents
    limits: Limits
    # Directors' trials take turns, so that a real round waits for one of them at most.
    _trying: asyncio.Lock = field(default_factory=asyncio.Lock, init=False)

    async def preview(self, user: User, id: str) -> RoundView:
        """What `start` would do now."""
        tournament = await self._to_pair(user, id, None)
        async with self._trying:
            boards = boards_for(tournament, await next_pairings(tournament, self.pairer), self.computers)
        return round_view(tournament, tournament.head.round + 1, boards, self.computers.users)

    async def fix(self, user: User, id: str, wish: FixedBoards) -> RoundView:
        """These boards replace any that were fixed before."""
        known = await self._to_pair(user, id, wish.round)
        if known.plan.is_slow:
            raise Rejection("invalid_pairing", "A slow tournament is played by its table, which is fixed.")
        fixed = _read_boards(known, wish)
        async with self._trying:
            await check_fixed(known, fixed, self.pairer, force=wish.force)

        def act(edit: Edit) -> None:
            _check_next(edit.tournament, wish.round)
            before, entrants = set(edit.head.fixed), known.entrants
            for pairing in fixed:
                if pairing not in before:
                    players = tuple(entrants[id].user for id in pairing.players if id)
                    edit.note("pairing_changed", round=wish.round, players=players)
            if before > set(fixed):
                edit.note("pairing_changed", round=wish.round)
            if fixed != edit.head.fixed:
                edit.set(fixed=fixed)

        await self.states.change(id, act, by=user)
        return await self.preview(user, id)

    async def start(self, user: User, id: str, round: int | None) -> Snapshot:
        known = await self._to_pair(user, id, round)
        return await self._start(id, known.head.round + 1, user, None)

    async def start_when_due(self, id: str, round: int, at: int) -> None:
        """Does nothing if the round has started, or is no longer planned for `at`."""
        await self._start(id, round, None, at)

    async def _to_pair(self, user: User, id: str, round: int | None) -> Tournament:
        self.limits.tournament_acts.take(user.id)
        tournament = (await self.states.current(id)).tournament
        check_director(tournament, user)
        if tournament.head.playing:
            tournament = await self.results.catch_up(tournament)
        _check_next(tournament, round)
        check_can_pair(tournament)
        if acts := tournament.head.player_count // _PLAYERS_PER_ACT:
            self.limits.tournament_acts.spend(user.id, acts)
        return tournament

    async def _start(self, id: str, round: int, by: User | None, planned_at: int | None) -> Snapshot:
        async with self.states.turn(id):
            for _ in range(_TRIES):
                known = await self.states.current(id)
                if planned_at is not None and known.tournament.head.next_round_at != planned_at:
                    return known
                _check_next(known.tournament, round)
                check_can_pair(known.tournament)
                try:
                    return await self._pair_and_start(known, by)
                except _Outdated:
                    continue
        raise Rejection("unavailable", "The tournament kept changing while it was paired.", retry_after=1)

    async def _pair_and_start(self, known: Snapshot, by: User | None) -> Snapshot:
        """The round and all its games are one transaction, so a crash leaves either all of it or none.

        A slow tournament starts all its rounds in that way.
        """
        basis = known.tournament
        paired = whole_table(basis) if basis.plan.is_slow else [await next_pairings(basis, self.pairer)]
        rounds = [
            [*map(with_game, boards_for(basis, pairings, self.computers, ahead))]
            for ahead, pairings in enumerate(paired)
        ]
        games = games_for(basis, [board for boards in rounds for board in boards], self.computers)

        def act(edit: Edit) -> None:
            if not _still_fits(basis, edit.tournament):
                raise _Outdated
            _begin(edit, rounds)

        async def run(step: Step[None]) -> None:
            if basis.plan.is_slow:  # its players are free for live games, so their seeks stay
                await self.starter.start_many(games, step)
                return
            players = [user.id for game in games for user in game.users if not user.is_computer]
            for seek in await self.starter.start_many(games, making_way(players, step)):
                self.seek_feed.withdrawn(seek)

        return await self.states.commit(known, act, run, by)


def _check_next(tournament: Tournament, round: int | None) -> None:
    check_unfinished(tournament)
    if round not in (None, following := tournament.head.round + 1):
        raise Rejection("wrong_round", f"The next round is {following}, not {round}.")


def _read_boards(tournament: Tournament, wish: FixedBoards) -> tuple[Pairing, ...]:
    unseated = {name_key(entrant.user.name): entrant.user.id for entrant in tournament.field()}

    def take(name: str) -> int:
        if (id := unseated.pop(name_key(name.strip()), None)) is None:
            raise Rejection("invalid_pairing", f"{name!r} is not in the tournament, or is on two boards.")
        return id

    return tuple(
        Pairing((take(first), None if second is None else take(second)), board.over_the_board)
        for board in wish.boards
        for first, second in [board.players]
    )


def _still_fits(basis: Tournament, now: Tournament) -> bool:
    """Somebody who joined a Swiss meanwhile waits a round, or a stream of entries could stop every start."""
    if basis is now:
        return True
    before, after = set(basis.active_ids()), set(now.active_ids())
    same_players = before <= after if basis.plan.format == "swiss" else basis.field() == now.field()
    parts = "plan", "status", "paused", "next_round_at", "fixed"
    same_head = all(getattr(basis.head, part) == getattr(now.head, part) for part in parts)
    return same_players and same_head and basis.rounds == now.rounds


def _begin(edit: Edit, rounds: Sequence[Sequence[Board]]) -> None:
    tournament = edit.tournament
    if tournament.head.round == 0:
        edit.put_entrants(replace(entrant, seed=seed) for seed, entrant in enumerate(tournament.field(), 1))
        edit.set(plan=plan_at_start(tournament), status="running", started_at=edit.now)
    for boards in rounds:
        edit.add_round(boards)
    edit.set(fixed=(), paused=False, obstacle=None, next_round_at=None)
    if tournament.plan.is_slow:
        edit.note("started")
        edit.call("started", tournament.active_ids())
        return
    edit.note("round_started", round=edit.head.round)
    active = set(tournament.active_ids())
    for board in rounds[0]:
        players = [id for _, id in board.entrants if id in active]
        if board.outcome:
            edit.call("bye" if board.outcome == "bye" else "forfeit_win", players)
        elif board.over_the_board:
            edit.call("over_the_board", players)
