"""Choosing the games that a request measures."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from wuzi.evidence.comparison import GAMES_OF_ONE_PEER, OWN_GAMES, PEER_GAMES
from wuzi.evidence.measures import METHOD
from wuzi.rules import Rule
from wuzi.store.evidence import EvidenceStore, Request, Sample, Side

_LIKE_RATING = 150
_DAY = 86_400_000
REQUESTS_KEPT, MEASURES_KEPT = 30 * _DAY, 90 * _DAY


def like_ratings(rating: int) -> tuple[int, int]:
    return rating - _LIKE_RATING, rating + _LIKE_RATING


async def plan(
    store: EvidenceStore, user_id: int, tournament_id: str | None, rule: Rule | None, now: int
) -> Request:
    """The player's games come before the peers'. Those that were measured earlier count as done."""
    recent = await store.sides_of(user_id, tournament_id)
    if rule is None and recent:
        ((rule, _),) = Counter(side.rule for side in recent[:OWN_GAMES]).most_common(1)
    own = [side for side in recent if side.rule is rule][:OWN_GAMES]
    samples, rating = [Sample(side.game_id, [user_id]) for side in own], None
    if own and rule:
        rating = round(fmean(side.rating for side in own))
        samples += _of_peers(await store.peers_of(user_id, rule, like_ratings(rating)))
    # A measure that would be removed before the request is taken again.
    since = now + REQUESTS_KEPT - MEASURES_KEPT
    known = await store.measures([sample.game_id for sample in samples], user_id, METHOD, since)
    missing = [each for each in samples if any((each.game_id, id) not in known for id in each.user_ids)]
    done = [sample for sample in samples if sample not in missing]
    return Request(
        user_id=user_id,
        tournament_id=tournament_id,
        rule=rule,
        rating=rating,
        samples=done + missing,
        done=len(done),
        created_at=now,
    )


def _of_peers(sides: Iterable[Side]) -> list[Sample]:
    """One review serves both players of a game. No one peer may make up much of the whole."""
    chosen, games_of = dict[str, list[int]](), Counter[int]()
    for side in sides:
        if games_of[side.user_id] < GAMES_OF_ONE_PEER and (
            side.game_id in chosen or len(chosen) < PEER_GAMES
        ):
            chosen.setdefault(side.game_id, []).append(side.user_id)
            games_of[side.user_id] += 1
    return [Sample(*each) for each in chosen.items()]
