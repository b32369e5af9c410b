"""What must hold in every game, given its log and its state after each accepted command."""

from itertools import pairwise

from wuzi.rules import ClaimFailed, Color, Ended, Opening, Undone, clocks_at, next_turn, replay
from wuzi.rules.events import Acted


def check_invariants(log, states):
    replaying_the_events_gives_the_same_game(log, states)
    a_finished_game_has_one_result_and_it_comes_last(log, states)
    no_undo_leaves_a_clock_above_what_it_showed_in_that_position(log, states)
    no_undo_reaches_into_a_finished_opening(log, states)
    the_version_grows_exactly_when_the_position_or_the_turn_changes(log, states)
    the_board_holds_exactly_the_moves_that_stand(log, states)


def replaying_the_events_gives_the_same_game(log, states):
    assert states[-1].seq == len(log)
    for state in states[::7] + states[-1:]:
        assert replay(log[: state.seq]) == state


def a_finished_game_has_one_result_and_it_comes_last(log, states):
    assert [event for event in log if isinstance(event, Ended)] == (log[-1:] if states[-1].result else [])


def no_undo_leaves_a_clock_above_what_it_showed_in_that_position(log, states):
    shown = {}
    for before, state in pairwise(states):
        event = log[before.seq]
        position, clocks = (tuple(state.moves), state.steps), clocks_at(state, event.at)
        shown.setdefault(((), states[0].steps), states[0].clocks)
        if isinstance(event, ClaimFailed):
            shown[position] = state.clocks
        elif isinstance(event, Undone):
            assert clocks == shown[position]
        elif isinstance(event, Acted):
            shown[position] = clocks
        elif clocks:
            assert all(0 <= now <= then for now, then in zip(clocks, shown[position], strict=True))


def no_undo_reaches_into_a_finished_opening(log, states):
    finished = [state for state in states if not state.steps and state.settings.opening is not Opening.FREE]
    for state in finished:
        assert state.moves[: len(finished[0].moves)] == finished[0].moves
        assert state.black_seat == finished[0].black_seat
    assert [state for state in states if finished and state.seq > finished[0].seq and state.steps] == []


def the_version_grows_exactly_when_the_position_or_the_turn_changes(log, states):
    for before, after in pairwise(states):
        changed = (before.moves, next_turn(before)) != (after.moves, next_turn(after))
        assert after.version > before.version if changed else after.version == before.version


def the_board_holds_exactly_the_moves_that_stand(log, states):
    game = states[-1]
    for color, moves in (Color.BLACK, game.moves[::2]), (Color.WHITE, game.moves[1::2]):
        assert {str(point) for point in game.board.stones(color)} == set(moves) - {"pass"}
