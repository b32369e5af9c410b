"""Who may enter a tournament, and until when."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count

from wuzi.pairing.round_robin import round_count
from wuzi.protocol.errors import Rejection
from wuzi.protocol.tournaments import MAX_ROUND_ROBIN_PLAYERS, MAX_SLOW_PLAYERS, MAX_SWISS_PLAYERS
from wuzi.services.tournaments.edit import Edit
from wuzi.store.db.rows import User
from wuzi.store.tournaments.values import Entrant, EntrantStatus, Plan, Tournament

MAX_PLAYERS = {"swiss": MAX_SWISS_PLAYERS, "round_robin": MAX_ROUND_ROBIN_PLAYERS}


def most_slow_players(cycles: int, slow_games: int | None) -> int:
    """So that a player's games are no more than the server's cap on slow games."""
    most = MAX_SLOW_PLAYERS[cycles]
    return most if slow_games is None else max(2, min(most, slow_games // cycles + 1))


def full_with(plan: Plan, players: int) -> Rejection | None:
    """The refusal, if that many are too many."""
    if plan.is_slow:
        # Without `cycles`, more rounds than any single cycle has can only mean two.
        is_long = (plan.rounds or 0) > round_count(most_slow_players(1, plan.slow_games))
        most, what = most_slow_players(plan.cycles or 1 + is_long, plan.slow_games), "slow round robin"
    else:
        most, what = MAX_PLAYERS[plan.format], "format"
    return Rejection("tournament_full", f"This {what} takes {most} players.") if players > most else None


def check_kind(plan: Plan, user: User) -> None:
    if user.is_computer:
        raise Rejection("not_eligible", "The computer does not enter. It can stand in for a bye.")
    if user.guest and not plan.guests:
        raise Rejection(
            "account_required", f"This tournament is for registered users, and {user.name} is not."
        )
    if plan.players not in ("both", "bots" if user.bot else "people"):
        raise Rejection("not_eligible", f"This tournament is for {plan.players}, so not for {user.name}.")


def closed_because(tournament: Tournament, newcomers: int, *, by_director: bool) -> Rejection | None:
    """Why that many who are not in the standings yet cannot enter."""
    head, plan, players = tournament.head, tournament.plan, len(tournament.field())
    if head.status == "finished":
        return Rejection("tournament_over", "The tournament is over.")
    if plan.is_slow and head.round:
        return Rejection("entry_closed", "All the games of a slow tournament start at once, and these have.")
    if full := full_with(plan, players + newcomers):
        return full
    if head.status == "open":
        return None
    if not (plan.late_entry or by_director):
        return Rejection("entry_closed", "The tournament has started, and takes no late entries.")
    if head.round >= (plan.rounds or 0):
        return Rejection("entry_closed", "The last round has started.")
    if plan.format == "round_robin" and newcomers > players % 2:
        return Rejection("entry_closed", "A round robin that has started has only an odd field's empty seat.")
    return None


def is_in_field(entrant: Entrant | None) -> bool:
    return entrant is not None and (entrant.status == "active" or entrant.seed is not None)


def enter(edit: Edit, users: Sequence[tuple[User, int | None]], status: EntrantStatus = "active") -> None:
    """Each user comes with their rating. One who is back keeps their seed, and a late one comes last."""
    tournament = edit.tournament
    numbers = count(1 + max((each.number for each in tournament.entrants.values()), default=0))
    seeds = count(1 + len(tournament.field()))
    is_seeded = status == "active" and tournament.head.round > 0
    entrants = []
    for user, rating in users:
        known = tournament.entrants.get(user.id)
        if known and known.seed:
            entrants.append(replace(known, status=status))
        else:
            seed = next(seeds) if is_seeded else None
            entrants.append(Entrant(user=user, status=status, rating=rating, number=next(numbers), seed=seed))
    edit.put_entrants(entrants)


def needs_consent(plan: Plan) -> bool:
    """Nobody's rating is put at stake for them, nor are they given weeks of games."""
    return plan.settings.rated or plan.is_slow


def must_be_asked(tournament: Tournament, user: User, own: Container[int]) -> bool:
    """`own` are the director, their bots and their pupils."""
    known = tournament.entrants.get(user.id)
    has_agreed = known and known.seed is not None and known.status in ("paused", "removed")
    return needs_consent(tournament.plan) and not has_agreed and user.id not in own


def invite(edit: Edit, users: Sequence[User]) -> None:
    """One who has withdrawn after playing keeps their place in the standings, and is only told."""
    entrants = edit.tournament.entrants
    unseeded = [user for user in users if not (user.id in entrants and entrants[user.id].seed)]
    enter(edit, [(user, None) for user in unseeded], "invited")
    edit.call("invited", (user.id for user in users))
