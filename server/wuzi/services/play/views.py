"""Games and their events as clients see them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from wuzi import rules
from wuzi.protocol.messages import GameEvent
from wuzi.protocol.views import (
    CountdownView,
    GameSummary,
    GameView,
    OfferView,
    PlayerView,
    Stone,
)
from wuzi.rules import ClaimFailed, Color, Ended, Event, Game, Moved, Point, Settings, Setup
from wuzi.rules.opening_names import opening_name_of
from wuzi.rules.turns import next_turns
from wuzi.services.accounts.views import user_view
from wuzi.services.play.origins import board_of
from wuzi.store.endings import RatingChanges
from wuzi.store.games import Summary
from wuzi.store.turns import Turn, turn_of

_POINT_OF = attrgetter("point")


def summary_view(summary: Summary) -> GameSummary:
    return GameSummary(**_summary(summary, summary.black_seat, summary.turn))


def game_view(summary: Summary, game: Game, now: int) -> GameView:
    fields = _summary(summary, game.black_seat, turn_of(game)) | _state(game, rules.next_turn(game), now)
    return GameView(
        **fields | {"moves": game.moves, "result": game.result},
        stones=stones_of(game.as_setup()),
        winning_line=game.winning_line,
        rematch=None,
        policy=game.policy,
    )


def _summary(summary: Summary, black_seat: rules.Seat, turn: Turn | None) -> dict[str, Any]:
    players = [
        PlayerView(
            **vars(user_view(player.user)),
            color=Color.BLACK if seat == black_seat else Color.WHITE,
            rating=player.rating,
            rating_change=player.rating_change,
        )
        for seat, player in enumerate(summary.players)
    ]
    return {
        "id": summary.id,
        "settings": summary.settings,
        "players": players,
        "moves": summary.moves,
        "opening_name": named_opening(summary.moves, summary.settings),
        "result": summary.result,
        "started_at": summary.started_at,
        "ended_at": summary.ended_at,
        "voided": summary.voided,
        "tournament": board_of(summary.origin),
        "to_move": turn.seat if turn else None,
        "deadline": turn.deadline if turn else None,
    }


def event_messages(
    game_id: str, events: Sequence[Event], states: Sequence[Game], changes: RatingChanges
) -> Iterator[GameEvent]:
    """Each event, with the state that it led to."""
    for index, (event, game, turn) in enumerate(zip(events, states, next_turns(states), strict=True)):
        state = _state(game, turn, event.at)
        if index + 1 < len(events) and _ends_the_game(event, events[index + 1]):
            state |= {"next": None, "running": None, "deadline": None}  # nobody is invited to answer it
        state["type"], state["game"], state["event"] = "event", game_id, event
        state["rating_changes"] = changes if event.kind == "ended" else None
        yield _unchecked(state)


def _ends_the_game(event: Event, following: Event) -> bool:
    return (
        isinstance(event, Moved | ClaimFailed) and isinstance(following, Ended) and following.at == event.at
    )


def _unchecked(fields: dict[str, Any]) -> GameEvent:
    """The rules gave these values, and validating them would cost as much as sending them.

    So would `model_construct`, which also fills in defaults. Here every field must be given.
    """
    message = object.__new__(GameEvent)
    object.__setattr__(message, "__dict__", fields)
    return message


def stones_of(setup: Setup) -> list[Stone]:
    placed = [
        *((Color.BLACK, at) for at in setup.black),
        *((Color.WHITE, at) for at in setup.white),
        *setup.plies(),
    ]
    return [Stone(point=point, color=color) for color, point in placed if point]


def named_opening(moves: Sequence[str], settings: Settings) -> str | None:
    return opening_name_of(moves, settings.size, settings.setup)


def _state(game: Game, turn: rules.Next | None, now: int) -> dict[str, Any]:
    """Each value is of exactly its field's type."""
    is_going_on = game.result is None
    return {
        "seq": game.seq,
        "version": game.version,
        "next": turn,
        "clocks": rules.clocks_at(game, now),
        "running": rules.running_clock(game),
        "deadline": rules.deadline(game) if game.is_slow else None,
        "awaited": _awaited(game),
        "black_seat": game.black_seat,
        "in_opening": is_going_on and bool(game.steps),
        "may_swap": is_going_on and any(step.action == "choose_color" for step in game.steps),
        "declared": game.declared,
        "proposals": game.proposals,
        "opening_name": named_opening(_notation(*map(_POINT_OF, game.plies[:3])), game.settings),
        "can_abort": game.can_abort,
        "has_acted": game.has_acted,
        "can_undo": (
            is_going_on and bool(rules.plies_to_undo(game, 0)),
            is_going_on and bool(rules.plies_to_undo(game, 1)),
        ),
        "can_redo": rules.can_redo(game),
        "can_change_sides": rules.can_change_sides(game),
        "offers": [_offer_view(game, kind, seat) for kind, seat in game.offers],
        "countdowns": [
            CountdownView(kind=kind, seat=seat, remaining=max(0, ends_at - now))
            for ends_at, kind, seat in rules.countdowns(game)
        ],
    }


def _awaited(game: Game) -> tuple[rules.Seat, ...]:
    if game.awaited_since == (None, None):
        return ()
    return tuple(seat for seat in rules.SEATS if game.awaited_since[seat] is not None)


@lru_cache(maxsize=4096)
def _notation(*points: Point | None) -> tuple[str, ...]:
    """Every event repeats the name of its game's opening."""
    return tuple(str(point or "pass") for point in points)


def _offer_view(game: Game, kind: rules.OfferKind, seat: rules.Seat) -> OfferView:
    plies = rules.plies_to_undo(game, seat) if kind == "undo" else ()
    return OfferView(kind=kind, seat=seat, removes=tuple(ply.point for ply in plies if ply.point))
