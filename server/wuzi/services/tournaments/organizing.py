"""Making a tournament, and changing its plan."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wuzi.pairing.round_robin import round_count
from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import NewTournament, TournamentChanges
from wuzi.services.accounts.entry_codes import new_code
from wuzi.services.computer.opponents import ComputerOpponents
from wuzi.services.node.limits import Limits, over_cap
from wuzi.services.node.time_source import TimeSource
from wuzi.services.social.chat import Chat
from wuzi.services.tournaments.admission import (
    check_kind,
    enter,
    full_with,
    invite,
    is_in_field,
    must_be_asked,
)
from wuzi.services.tournaments.edit import Edit, check_director, check_unfinished
from wuzi.services.tournaments.people import People
from wuzi.services.tournaments.plans import PLAN_FIELDS, check_first_positions, plan_from
from wuzi.services.tournaments.snapshot import Snapshot
from wuzi.services.tournaments.states import TournamentStates
from wuzi.store.db.database import Conflict
from wuzi.store.db.rows import User, new_id
from wuzi.store.tournaments.values import Head, Plan, Tournament

# Players entered on these terms, and games were played on them. A round robin's rounds are fixed too.
_FIXED_AT_THE_START = {"format", "settings", "cycles", "starts_at", "tiebreaks", "players", "guests"}


@dataclass(kw_only=True)
class Organizing:
    states: TournamentStates
    people: People
    chat: Chat
    computers: ComputerOpponents
    limits: Limits
    time: TimeSource

    async def create(self, user: User, form: NewTournament) -> Snapshot:
        if user.guest:
            raise Rejection("account_required", "Register to make a tournament.")
        await self.chat.check_not_muted(user)  # everybody reads its name
        self.limits.new_tournaments.check(user.id)
        self.limits.tournament_acts.take(user.id)
        now = self.time.now()
        plan = replace(plan_from(form, None, now), slow_games=self.limits.slow_games)
        await self.people.check_may_found(user, plan)
        self._check_computer(plan)
        await asyncio.to_thread(check_first_positions, plan)
        head = Head(id=new_id(), plan=plan, director=user, code=new_code(), created_at=now)
        edit = Edit(Tournament(head=head, helpers=(), entrants={}, rounds=(), message=None), now, user)
        helpers, invited = await self.people.named(form.helpers), await self.people.named(form.invited)
        await self.people.check_not_blocked(user, [*helpers, *invited])
        await self.people.check_no_outsider(plan, [*helpers, *invited])
        _set_helpers(edit, helpers)
        _set_invited(edit, invited)
        _check_field(edit.tournament)
        if plan.entry == "list" and len(invited) > 1 and plan.format == "swiss":
            _check_rounds(plan, len(invited))
        edit.note("created")
        try:
            created = await self.states.create(edit, self.limits.tournaments)
        except Conflict:
            most = self.limits.tournaments
            raise over_cap("too_many_tournaments", f"End one of your {most} tournaments first.") from None
        self.limits.new_tournaments.spend(user.id)
        return created

    async def edit(self, user: User, id: str, form: TournamentChanges) -> Snapshot:
        self.limits.tournament_acts.take(user.id)
        known = (await self.states.current(id)).tournament
        check_director(known, user)
        helpers, invited = await self.people.named(form.helpers), await self.people.named(form.invited)
        newcomers = [each for each in helpers if not known.is_directed_by(each)]
        newcomers += [each for each in invited if each.id not in known.entrants]
        await self.people.check_not_blocked(user, newcomers)
        await self.people.check_no_outsider(known.plan, newcomers)
        own = await self.people.own_ids(user)
        check_unfinished(known)
        tried = plan_from(form, known.plan, self.time.now())
        if (tried.name, tried.description) != (known.plan.name, known.plan.description):
            await self.chat.check_not_muted(user)
        await asyncio.to_thread(check_first_positions, tried)

        def act(edit: Edit) -> None:
            before = edit.before
            check_unfinished(before)
            plan = plan_from(form, before.plan, edit.now)
            if (plan.settings, plan.openings) != (tried.settings, tried.openings):
                check_first_positions(plan)  # another director has changed one of the two meanwhile
            changed = [name for name in PLAN_FIELDS if getattr(plan, name) != getattr(before.plan, name)]
            if before.head.round:
                _check_late_changes(before, plan, changed)
            if "computer" in changed:
                self._check_computer(plan)
            if changed:
                edit.set(plan=plan, fixed=() if "format" in changed or plan.is_slow else before.head.fixed)
            if plan.settings.rated > before.plan.settings.rated or plan.is_slow > before.plan.is_slow:
                players = (each.user for each in before.field())
                invite(edit, [player for player in players if must_be_asked(edit.tournament, player, own)])
            if "helpers" in form.model_fields_set and _set_helpers(edit, helpers):
                changed.append("helpers")
            if "invited" in form.model_fields_set and _set_invited(edit, invited):
                changed.append("invited")
            _check_field(edit.tournament)
            if changed:
                edit.note("edited", text=" ".join(changed))

        return await self.states.change(id, act, by=user)

    async def code(self, user: User, id: str) -> str:
        tournament = (await self.states.current(id)).tournament
        check_director(tournament, user)
        return tournament.head.code

    async def change_code(self, user: User, id: str) -> str:
        """For when the old one has got out. Those who entered with it stay."""

        def act(edit: Edit) -> None:
            check_unfinished(edit.tournament)
            edit.set(code=new_code())
            edit.note("code_changed")

        self.limits.tournament_acts.take(user.id)
        return (await self.states.change(id, act, by=user)).tournament.head.code

    def _check_computer(self, plan: Plan) -> None:
        if plan.computer and not self.computers.levels:
            raise Rejection("computer_off", "This server's computer is turned off, so it cannot fill a seat.")


def _set_helpers(edit: Edit, users: Sequence[User]) -> bool:
    """Gives whether that changed anything."""
    director = edit.head.director
    helpers = {user.id: user for user in users if user.id != director.id}
    before = {user.id for user in edit.tournament.helpers}
    if helpers.keys() == before:
        return False
    if edit.by and edit.by.id != director.id and helpers.keys() != before - {edit.by.id}:
        raise Rejection("not_director", "Only the director chooses the helpers. A helper can step down.")
    for user in helpers.values():
        if user.guest or user.is_computer:
            raise Rejection(
                "account_required", f"A helper must be a registered user, and {user.name} is not."
            )
    edit.set_helpers(helpers.values())
    return True


def _set_invited(edit: Edit, users: Sequence[User]) -> bool:
    """The list is of those who have yet to join, so it takes nobody out of the field."""
    entrants, wanted = edit.tournament.entrants, {user.id for user in users}
    struck = [id for id, each in entrants.items() if each.status == "invited" and id not in wanted]
    added = [
        user
        for user in users
        if not is_in_field(known := entrants.get(user.id)) and not (known and known.status == "invited")
    ]
    edit.drop_entrants(struck)
    enter(edit, [(user, None) for user in added], "invited")
    return bool(struck or added)


def _check_field(tournament: Tournament) -> None:
    """Those who have entered, or are invited, must fit the plan."""
    plan = tournament.plan
    expected = [each for each in tournament.entrants.values() if each.status in ("active", "invited")]
    for entrant in expected:
        check_kind(plan, entrant.user)
    if full := full_with(plan, len(expected)):
        raise full


def _check_rounds(plan: Plan, players: int) -> None:
    if (plan.rounds or 0) > (most := round_count(players)):
        raise Rejection("too_many_rounds", f"{players} players can play {most} rounds without a repeat.")


def _check_late_changes(tournament: Tournament, plan: Plan, changed: list[str]) -> None:
    fixed = _FIXED_AT_THE_START | ({"rounds"} if plan.format == "round_robin" else set())
    if refused := [name for name in changed if name in fixed]:
        raise Rejection("tournament_started", f"After the start, this is fixed: {', '.join(refused)}.")
    if (plan.rounds or 0) < tournament.head.round:
        raise Rejection("tournament_started", f"Round {tournament.head.round} has started already.")
    if (plan.rounds or 0) > (tournament.plan.rounds or 0):
        _check_rounds(plan, len(tournament.field()))
