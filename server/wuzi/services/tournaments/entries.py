"""Entering and leaving: by a player's own wish, or by a director's."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import partial

from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import MAX_SLOW_ENTRIES
from wuzi.services.accounts.entry_codes import is_code
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.tournaments.admission import (
    check_kind,
    closed_because,
    enter,
    invite,
    is_in_field,
    must_be_asked,
)
from wuzi.services.tournaments.edit import Edit, check_director, check_unfinished
from wuzi.services.tournaments.forfeits import Forfeits
from wuzi.services.tournaments.people import People
from wuzi.services.tournaments.progress import finish
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.db.rows import User
from wuzi.store.tournaments.lists import TournamentLists
from wuzi.store.tournaments.values import Entrant, Tournament
from wuzi.store.users import name_key


@dataclass(kw_only=True)
class Entries:
    states: TournamentStates
    lists: TournamentLists
    people: People
    forfeits: Forfeits
    limits: Limits

    async def join(self, user: User, id: str, code: str | None, address: str) -> Snapshot:
        """Enter, or come back after a withdrawal or a missed game."""
        self.limits.tournament_acts.take(user.id)
        plan = (await self.states.current(id)).tournament.plan
        await self.people.check_no_outsider(plan, [user])
        if plan.is_slow:
            await self._check_room(user, id)
        rated = await self.people.with_ratings([user], plan.settings)

        def act(edit: Edit) -> None:
            tournament, known = edit.tournament, edit.tournament.entrants.get(user.id)
            check_unfinished(tournament)
            if known and known.status == "active":
                raise Rejection("already_joined", "You are in this tournament already.")
            if known and known.status == "removed":
                raise Rejection("not_invited", "A director has taken you out of this tournament.")
            check_kind(tournament.plan, user)
            if not is_in_field(known) and (refusal := closed_because(tournament, 1, by_director=False)):
                raise refusal
            if known is None:
                self._check_welcome(tournament, user, code, address)
            enter(edit, rated)

        return await self.states.change(id, act)

    async def withdraw(self, user: User, id: str) -> Snapshot:
        """A game that has started goes on. This also declines an invitation."""

        def act(edit: Edit) -> None:
            check_unfinished(edit.tournament)
            entrant = edit.tournament.entrants.get(user.id)
            if entrant is None or entrant.status in ("withdrawn", "removed"):
                raise Rejection("not_joined", "You are not in this tournament.")
            _withdraw(edit, entrant)

        self.limits.tournament_acts.take(user.id)
        return await self.forfeits.after_leaving(await self.states.change(id, act))

    async def add(self, director: User, id: str, names: Sequence[str]) -> Snapshot:
        """Enter players or bring them back. A rated or slow one only invites those who have not agreed."""
        self.limits.tournament_acts.take(director.id)
        known = (await self.states.current(id)).tournament
        check_director(known, director)
        users = await self.people.named(names)
        await self.people.check_not_blocked(director, users)
        await self.people.check_no_outsider(known.plan, users)
        own = await self.people.own_ids(director)
        rated = await self.people.with_ratings(users, known.plan.settings)

        def act(edit: Edit) -> None:
            tournament, active = edit.tournament, set(edit.tournament.active_ids())
            check_unfinished(tournament)
            added = [(user, rating) for user, rating in rated if user.id not in active]
            if not added:
                raise Rejection("already_joined", "Whoever is named is in this tournament already.")
            bring_in(edit, added, own)

        return await self.states.change(id, act, by=director)

    async def remove(self, director: User, id: str, name: str) -> Snapshot:
        """Their results stay, and only a director can bring them back."""

        def act(edit: Edit) -> None:
            check_unfinished(edit.tournament)
            key, entrants = name_key(name), edit.tournament.entrants.values()
            entrant = next((each for each in entrants if name_key(each.user.name) == key), None)
            if entrant is None or entrant.status == "removed":
                raise Rejection("not_joined", "Nobody by that name is in this tournament.")
            edit.set_status(entrant.user.id, "removed")
            edit.note("player_removed", players=(entrant.user,))
            edit.call("removed", [entrant.user.id])

        self.limits.tournament_acts.take(director.id)
        return await self.forfeits.after_leaving(await self.states.change(id, act, by=director))

    async def leave_all(self, user: User) -> None:
        """For an account that is banned or deleted."""
        for involvement in await self.lists.involving(user.id):
            await self.states.change(involvement.head.id, partial(_leave, user))

    async def _check_room(self, user: User, id: str) -> None:
        entered = [it.head for it in await self.lists.involving(user.id) if it.status == "active"]
        if sum(head.plan.is_slow and head.id != id for head in entered) >= MAX_SLOW_ENTRIES:
            raise over_cap("too_many_games", f"Finish one of your {MAX_SLOW_ENTRIES} slow tournaments first.")

    def _check_welcome(self, tournament: Tournament, user: User, code: str | None, address: str) -> None:
        if tournament.plan.entry == "open" or tournament.is_directed_by(user):
            return
        if tournament.plan.entry == "list":
            raise Rejection("not_invited", "This tournament is for those on its entry list.")
        if not code:
            raise Rejection("wrong_code", "This tournament needs its entry code. Ask the director for it.")
        # By address, since a guest's account costs nothing.
        self.limits.entry_codes.check(address)
        if not is_code(code, tournament.head.code):
            self.limits.entry_codes.spend(address)
            raise Rejection("wrong_code", "That is not this tournament's entry code.")


def bring_in(edit: Edit, added: Sequence[tuple[User, int | None]], own: Container[int]) -> set[int]:
    """Enter users, each with their rating, at a director's wish. Gives those who were only invited."""
    tournament = edit.tournament
    asked = {user.id for user, _ in added if must_be_asked(tournament, user, own)}
    newcomers = sum(not is_in_field(tournament.entrants.get(user.id)) for user, _ in added)
    if newcomers and (refusal := closed_because(tournament, newcomers, by_director=not asked)):
        raise refusal
    for user, _ in added:
        check_kind(tournament.plan, user)
        edit.note("player_invited" if user.id in asked else "player_added", players=(user,))
    entered = [(user, rating) for user, rating in added if user.id not in asked]
    enter(edit, entered)
    edit.call("added", (user.id for user, _ in entered))
    invite(edit, [user for user, _ in added if user.id in asked])
    return asked


def take_out(edit: Edit, user_id: int) -> None:
    entrant = edit.tournament.entrants.get(user_id)
    if entrant and entrant.status not in ("withdrawn", "removed"):
        _withdraw(edit, entrant)


def _withdraw(edit: Edit, entrant: Entrant) -> None:
    # There is nothing to remember of an invitation, or where anybody may join, of a player never paired.
    if entrant.seed is None and (edit.tournament.plan.entry == "open" or entrant.status == "invited"):
        edit.drop_entrants([entrant.user.id])
    else:
        edit.set_status(entrant.user.id, "withdrawn")


def _leave(user: User, edit: Edit) -> None:
    """Once it runs, a director's first helper takes over. Otherwise one that needs a director is ended."""
    tournament, head = edit.tournament, edit.head
    if head.status == "finished":
        return
    take_out(edit, user.id)
    helpers = [helper for helper in tournament.helpers if helper.id != user.id]
    if head.director.id == user.id and helpers and head.round:
        edit.set(director=helpers.pop(0))
        edit.note("edited", text="director")
    elif head.director.id == user.id and not _runs_by_itself(tournament):
        finish(edit)
        edit.note("ended")
    if len(helpers) != len(tournament.helpers):
        edit.set_helpers(helpers)


def _runs_by_itself(tournament: Tournament) -> bool:
    head, plan = tournament.head, tournament.plan
    # Without a clock, only a director can end the game of a player who sits and waits.
    needs_nobody = plan.pause is not None and plan.settings.clock is not None and not plan.over_the_board
    return head.status == "running" and (needs_nobody or plan.is_slow) and not head.paused
