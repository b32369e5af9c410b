"""Asking for an undo or a draw, and answering."""

from math import ceil

from wuzi.rules.clocks import clocks_at
from wuzi.rules.events import Declined, Ended, Event, Offered, OfferKind, Result, Seat, Undone, other
from wuzi.rules.game import Game, OpenOffer, Ply
from wuzi.rules.refusal import Refusal

MAX_UNDOS = 1000


def plies_to_undo(game: Game, seat: Seat) -> tuple[Ply, ...]:
    """What an undo for `seat` takes back: its own last move and any since, unless that move is final."""
    if not game.policy.may_undo:
        return ()
    for index in reversed(range(game.final_plies, len(game.plies))):
        if game.plies[index].seat == seat:
            return game.plies[index:]
    return ()


def offer(game: Game, seat: Seat, kind: OfferKind, now: int) -> Event:
    if (kind, seat) in game.offers:
        raise Refusal("already_offered", f"Your {kind} offer is still waiting for an answer.")
    if kind == "draw" and (kind, other(seat)) in game.offers:
        return answer(game, seat, kind, True, now)
    if kind == "undo":
        if not game.policy.may_undo:
            raise Refusal("nothing_to_undo", "Moves cannot be taken back in this game.")
        if not plies_to_undo(game, seat):
            if not game.settings.setup and any(ply.seat == seat for ply in game.plies):
                raise Refusal("opening_is_final", "What the opening has settled cannot be undone.")
            raise Refusal("nothing_to_undo", "You have no move to take back.")
        if game.undos >= MAX_UNDOS:
            raise Refusal("too_many_undos", f"A game allows at most {MAX_UNDOS} undos.")
    _check_not_pestering(game, OpenOffer(kind, seat), now)
    return Offered(at=now, seat=seat, offer=kind)


def answer(game: Game, seat: Seat, kind: OfferKind, accept: bool, now: int) -> Event:
    asker = other(seat)
    if (kind, asker) not in game.offers:
        raise Refusal("no_offer", f"Your opponent has no {kind} offer open.")
    if not accept:
        return Declined(at=now, seat=seat, offer=kind)
    if kind == "draw":
        return Ended(at=now, result=Result(None, "agreement"), clocks=clocks_at(game, now))
    plies = plies_to_undo(game, asker)
    removed = tuple(ply.point for ply in plies if ply.point is not None)
    return Undone(at=now, seat=asker, moves=len(plies), removed=removed, clocks=plies[0].clocks)


def _check_not_pestering(game: Game, offer: OpenOffer, now: int) -> None:
    """No offer is made twice in one position. From the second refusal on, the wait is 10, 40, 90... s."""
    for rebuff in game.rebuffs:
        if rebuff.offer != offer:
            continue
        if rebuff.version == game.version:
            raise Refusal("offer_too_soon", f"Your {offer.kind} offer was declined in this position.")
        wait = rebuff.at + 10_000 * min(rebuff.times - 1, 10) ** 2 - now
        if wait > 0:
            raise Refusal("offer_too_soon", f"Wait {ceil(wait / 1000)} s before another {offer.kind} offer.")
