"""Who meets whom in the next round: the boards that a director has fixed, and the format's for the rest."""

from collections.abc import Sequence
from contextlib import suppress

from wuzi.pairing import round_robin, rounds
from wuzi.pairing.swiss import Unpairable
from wuzi.protocol.errors import Rejection
from wuzi.services.tournaments.progress import field_obstacle, fitted
from wuzi.services.tournaments.swiss_pairer import SwissPairer
from wuzi.store.tournaments.values import Pairing, Plan, Tournament


def check_can_pair(tournament: Tournament) -> None:
    head, plan, players = tournament.head, tournament.plan, len(tournament.active_ids())
    if plan.is_slow and head.round:
        raise Rejection("round_running", "Every round of this slow tournament has started.")
    if head.playing:
        raise Rejection("round_running", f"Round {head.round} has {head.playing} boards without a result.")
    if (obstacle := field_obstacle(tournament)) == "too_few_players":
        raise Rejection(obstacle, f"A round needs 2 players who are not paused, and there are {players}.")
    if obstacle:
        most = round_robin.round_count(players)
        fitting = f"at most {most}" if plan.format == "swiss" else f"{most} in each cycle"
        raise Rejection(obstacle, f"{players} players cannot play {plan.rounds} rounds, but {fitting}.")


def plan_at_start(tournament: Tournament) -> Plan:
    """With the rounds that the first round's field gives a round robin."""
    plan = tournament.plan
    return plan if tournament.head.round else fitted(plan, len(tournament.active_ids())) or plan


async def next_pairings(tournament: Tournament, pairer: SwissPairer) -> list[Pairing]:
    """Fixed boards that no longer fit, because a player has come or gone, give way."""
    if tournament.plan.format == "round_robin":
        fixed = {frozenset(pairing.players): pairing for pairing in tournament.head.fixed}
        return [fixed.get(frozenset(pairing.players), pairing) for pairing in _from_the_table(tournament)]
    active = set(tournament.active_ids())
    kept = [pairing for pairing in tournament.head.fixed if active.issuperset(_ids(pairing))]
    if len(active) % 2 == 0:
        kept = [pairing for pairing in kept if pairing.players[1] is not None]
    for fixed_boards in (kept, []) if kept else ([],):
        with suppress(Unpairable):
            return await _swiss_around(tournament, fixed_boards, pairer)
    raise Rejection(
        "cannot_pair", "No pairing avoids a repeat. Add players, force a pairing, or end the tournament."
    )


async def check_fixed(
    tournament: Tournament, fixed: Sequence[Pairing], pairer: SwissPairer, *, force: bool
) -> None:
    def refusal(pairing: Pairing, reason: str) -> Rejection:
        names = " and ".join(tournament.entrants[id].user.name for id in _ids(pairing))
        return Rejection("invalid_pairing", f"{names}: {reason}")

    if tournament.plan.format == "round_robin":
        table = {frozenset(pairing.players) for pairing in _from_the_table(tournament)}
        for pairing in fixed:
            if frozenset(pairing.players) not in table:
                raise refusal(pairing, "A round robin's table says who meets. You can exchange their seats.")
        return
    active = set(tournament.active_ids())
    earlier = {frozenset(id for _, id in board.entrants) for board in tournament.boards()}
    byes_left = len(active) % 2
    for pairing in fixed:
        byes_left -= pairing.players[1] is None
        if not active.issuperset(_ids(pairing)):
            raise refusal(pairing, "A player who is paused or has left cannot be paired.")
        if byes_left < 0:
            raise refusal(pairing, "Only one player of an odd field has a bye.")
        if frozenset(_ids(pairing)) in earlier and not force:
            raise Rejection(
                "repeated_pairing", str(refusal(pairing, "An earlier round had that. Use force."))
            )
    try:
        await _swiss_around(tournament, fixed, pairer)
    except Unpairable:
        if fixed:
            raise Rejection(
                "cannot_pair", "The other players could not be paired without a repeat."
            ) from None


def _ids(pairing: Pairing) -> list[int]:
    return [id for id in pairing.players if id is not None]


def _from_the_table(tournament: Tournament) -> list[Pairing]:
    return [Pairing((each.first, each.second)) for each in _table(tournament)[tournament.head.round]]


def whole_table(tournament: Tournament) -> list[list[Pairing]]:
    """Every round of a round robin."""
    return [[Pairing((each.first, each.second)) for each in round] for round in _table(tournament)]


def _table(tournament: Tournament) -> list[list[rounds.Pairing[int]]]:
    """Everybody keeps their place in the table, also after leaving. A late entry takes the empty one."""
    players = [entrant.user.id for entrant in tournament.field()]
    return round_robin.schedule(players, plan_at_start(tournament).cycles or 1)


async def _swiss_around(
    tournament: Tournament, fixed: Sequence[Pairing], pairer: SwissPairer
) -> list[Pairing]:
    """If it can be done, boards that the fixed ones do not touch stay as they were, with their numbers."""
    active = tournament.active_ids()
    ahead = (tournament.plan.rounds or 0) - tournament.head.round - 1
    if not fixed:
        return await _pair(tournament, active, pairer, ahead)
    taken = {id for pairing in fixed for id in _ids(pairing)}
    try:
        boards = await _pair(tournament, active, pairer, ahead)
        # Whoever had the bye needs an opponent if it is given to somebody else.
        moved = taken | {None for pairing in fixed if pairing.players[1] is None}
        touched = [index for index, board in enumerate(boards) if not moved.isdisjoint(board.players)]
        was_at = {id: index for index in touched for id in _ids(boards[index])}
        left_over = await _pair(tournament, [id for id in active if id in was_at and id not in taken], pairer)
        changed = sorted([*fixed, *left_over], key=lambda board: min(was_at[id] for id in _ids(board)))
    except Unpairable:
        rest = [id for id in active if id not in taken]
        return _bye_last([*fixed, *await _pair(tournament, rest, pairer)])
    for index, board in zip(touched, _bye_last(changed), strict=True):
        boards[index] = board
    return boards


def _bye_last(boards: Sequence[Pairing]) -> list[Pairing]:
    return sorted(boards, key=lambda pairing: pairing.players[1] is None)


async def _pair(
    tournament: Tournament, players: Sequence[int], pairer: SwissPairer, rounds_after: int = 0
) -> list[Pairing]:
    if len(players) > 1:
        return await pairer.pair(tournament, players, rounds_after)
    if players and any(_had_bye(board.entrants, players[0]) for board in tournament.boards()):
        raise Unpairable
    return [Pairing((id, None)) for id in players]


def _had_bye(seated: Sequence[tuple[int, int]], user_id: int) -> bool:
    return len(seated) == 1 and seated[0][1] == user_id
