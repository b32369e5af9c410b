"""What follows from any change to a tournament: its end, or the time of its next round."""

from dataclasses import replace

from wuzi.pairing.round_robin import round_count
from wuzi.services.tournaments.edit import Edit
from wuzi.store.tournaments.values import Obstacle, Plan, Tournament

# The least warning that players get of a round that was held up.
COUNTDOWN = 10_000
# How long a tournament that runs by itself waits for players to come back, unless its pause is longer.
STALL_LIMIT = 10 * 60_000
# A tournament in which nothing happens, and nothing is planned, is ended after this long.
IDLE_LIMIT = 90 * 24 * 60 * 60_000
# This long after a change to a slow tournament, the leader makes up for a crash before games were called off.
SWEEP_AFTER = 5000


def settle(edit: Edit) -> None:
    tournament = edit.tournament
    playing = sum(board.outcome is None for board in tournament.current_boards())
    edit.set(version=edit.head.version + 1, playing=playing, player_count=len(tournament.field()))
    head = edit.head
    if head.status == "running" and not playing and head.round >= (head.plan.rounds or 0):
        finish(edit)
        edit.note("finished", by=None)
    if head.plan.is_slow and head.round:
        # Its games end by themselves, so it is never idle, however long they take.
        edit.set(due_at=edit.now + SWEEP_AFTER)
    elif edit.head.status != "finished":
        _review_obstacle(edit)
        _schedule(edit)


def finish(edit: Edit) -> None:
    """Boards that are still open count for nobody."""
    for board in edit.tournament.current_boards():
        if board.outcome is None:
            edit.put_board(replace(board, scores=(0, 0), outcome="void"))
    edit.set(status="finished", ended_at=edit.now, playing=0, paused=False, obstacle=None, fixed=())
    edit.set(next_round_at=None, due_at=None)
    entrants = edit.tournament.entrants
    edit.call("finished", (id for id, each in entrants.items() if each.status in ("active", "paused")))


def field_obstacle(tournament: Tournament) -> Obstacle | None:
    """Why the next round cannot start, as far as the number of players says."""
    players = len(tournament.active_ids())
    if players < 2:
        return "too_few_players"
    if tournament.head.round == 0 and fitted(tournament.plan, players) is None:
        return "too_many_rounds"
    return None


def fitted(plan: Plan, players: int) -> Plan | None:
    """The plan with its rounds and cycles settled for this many players, or None if it has too many.

    A round robin always has whole cycles, so it gets more rounds than planned if more players have come.
    """
    most = round_count(players)
    if plan.format == "swiss":
        return plan if (plan.rounds or 0) <= most else None
    cycles = plan.cycles or (2 if plan.rounds == 2 * most else 1)
    return replace(plan, rounds=cycles * most, cycles=cycles) if (plan.rounds or 0) <= cycles * most else None


def _review_obstacle(edit: Edit) -> None:
    """After a change of players, results or plan, a round that had stalled gets another try."""
    before, after = edit.before, edit.tournament
    if before.head.obstacle and (
        before.entrants is not after.entrants
        or before.rounds is not after.rounds
        or (before.plan, before.head.fixed) != (after.plan, after.head.fixed)
    ):
        edit.set(obstacle=None if after.head.playing else field_obstacle(after))


def _schedule(edit: Edit) -> None:
    before, head = edit.before.head, edit.head
    at = _next_round_at(edit)
    if at is not None:
        due_at = at
    elif head.obstacle and head.status == "open":
        due_at = edit.now + STALL_LIMIT
    elif head.obstacle and head.status == "running" and head.plan.pause is not None and not head.paused:
        due_at = edit.now + max(STALL_LIMIT, 1000 * head.plan.pause)
    else:
        due_at = edit.now + IDLE_LIMIT
    edit.set(next_round_at=at, due_at=due_at)
    # Nobody need be there when a slow tournament starts.
    if at != before.next_round_at and (at or head.round == before.round) and not head.plan.is_slow:
        edit.call("round_soon" if at else "round_put_off", edit.tournament.active_ids())


def _next_round_at(edit: Edit) -> int | None:
    before, head, plan = edit.before.head, edit.head, edit.head.plan
    if head.paused or head.playing or head.obstacle:
        return None
    is_as_planned = before.plan.pause == plan.pause if head.round else before.plan.starts_at == plan.starts_at
    if head.next_round_at and is_as_planned:
        return head.next_round_at
    earliest = edit.now + (COUNTDOWN if before.paused or before.obstacle else 0)
    if head.status == "open":
        return None if plan.starts_at is None else max(earliest, plan.starts_at)
    return None if plan.pause is None else max(earliest, edit.now + 1000 * plan.pause)
