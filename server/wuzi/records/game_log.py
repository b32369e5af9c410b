"""The record of a game played here."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from wuzi.records.record import Choice, Node, Record, Winner
from wuzi.records.results import WINNERS
from wuzi.rules import (
    Clocks,
    Color,
    ColorChosen,
    Declared,
    Event,
    Game,
    Moved,
    Proposed,
    Selected,
    Undone,
    apply,
    other,
    replay,
)
from wuzi.rules.settings import opening_of
from wuzi.rules.setup import Decision


def record_of(events: Sequence[Event], names: tuple[str, str], *, event: str = "") -> Record:
    """The game that a log describes, finished or not, without the moves taken back. `names` are by seat."""
    game = replay(events[:1])
    settings, nodes = game.settings, [Node()]
    if setup := settings.setup:
        nodes = [Node(black=setup.black, white=setup.white, to_move=setup.first)]
        nodes += [
            Node(parent=at, color=color, point=point) for at, (color, point) in enumerate(setup.plies())
        ]
        for decision in setup.opening.decisions if setup.opening else ():
            if 0 <= decision.after < len(nodes):
                node = nodes[decision.after]
                nodes[decision.after] = replace(node, choices=(*node.choices, _inherited(decision)))
    for happened in events[1:]:
        match happened:
            case Moved(color=color, point=point) | Selected(color=color, point=point):
                spent, clocks = max(0, happened.at - game.turn_began), _shown(happened.clocks)
                nodes.append(
                    Node(parent=len(nodes) - 1, color=color, point=point, spent=spent, clocks=clocks)
                )
            case ColorChosen() | Declared() | Proposed():
                nodes[-1] = replace(nodes[-1], choices=(*nodes[-1].choices, _choice(happened)))
            case Undone():
                del nodes[-happened.moves :]
        game = apply(game, happened)
    return Record(
        size=settings.size,
        rule=settings.rule,
        opening=opening_of(settings),
        fouls=settings.fouls,
        clock=settings.clock,
        rated=settings.rated,
        black=_encodable(names[game.black_seat]),
        white=_encodable(names[other(game.black_seat)]),
        black_seat=game.black_seat,
        event=_encodable(event),
        date=datetime.fromtimestamp(events[0].at // 1000, UTC).date().isoformat(),
        winner=_winner(game),
        reason=game.result.reason if game.result else None,
        final_clocks=_shown(game.clocks) if game.result else None,
        nodes=tuple(nodes),
    )


def _choice(event: ColorChosen | Declared | Proposed) -> Choice:
    if isinstance(event, ColorChosen):
        return Choice(event.seat, color=event.color)
    if isinstance(event, Declared):
        return Choice(event.seat, count=event.count)
    return Choice(event.seat, points=event.points)


def _inherited(decision: Decision) -> Choice:
    """A decision from before the game began. It goes to the seat that began with the decider's color."""
    is_white = decision.color is Color.WHITE or (decision.count and decision.after % 2 == 0)
    return Choice(1 if is_white else 0, decision.color, decision.count or None, decision.points)


def _winner(game: Game) -> Winner | None:
    if game.result is None or not game.result.counts:
        return None
    return "draw" if game.result.winner is None else WINNERS[game.color_of(game.result.winner)]


def _shown(clocks: Clocks | None) -> Clocks | None:
    return clocks and (max(0, clocks[0]), max(0, clocks[1]))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
