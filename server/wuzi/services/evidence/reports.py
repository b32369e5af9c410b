"""What has come of a request so far, as its asker sees it."""

from collections import defaultdict

from wuzi.evidence.comparison import Comparison, compare
from wuzi.evidence.measures import MEASURES, METHOD, Measure, Measures, Total, is_readable
from wuzi.protocol.evidence import EvidenceReport, MeasureComparison, MeasuredGame, Reading
from wuzi.services.evidence.planning import like_ratings
from wuzi.services.play.views import summary_view
from wuzi.store.evidence import EvidenceStore, Request
from wuzi.store.games import GameStore, Summary


async def report(request: Request, store: EvidenceStore, games: GameStore) -> EvidenceReport:
    """It is worked out afresh, so a game that was voided or a peer who was banned since then drops out."""
    request, method = await _with_one_method(request, store)
    user_id, samples = request.user_id, request.samples
    known = await store.measures([sample.game_id for sample in samples], user_id, method)
    by_user = defaultdict[int, list[Measures]](list)
    for sample in samples:
        for id in sample.user_ids:
            if (sample.game_id, id) in known:
                by_user[id].append(known[sample.game_id, id])
    own = by_user.pop(user_id, [])
    played = await games.many([sample.game_id for sample in samples if user_id in sample.user_ids])
    # A guest may have taken their games along to an account.
    played = [game for game in played if user_id in game.user_ids and not game.voided]
    played.sort(key=lambda game: (game.ended_at, game.id), reverse=True)
    waiting = [] if request.is_finished else list(await store.waiting())
    return EvidenceReport(
        status="done" if request.is_finished else "working",
        asked_at=request.created_at,
        ahead=waiting.index(request.id) if request.id in waiting else 0,
        done=request.done,
        total=len(samples),
        rule=request.rule,
        peer_ratings=None if request.rating is None else like_ratings(request.rating),
        comparisons=[
            _comparison_view(each, compare(each, own, by_user.values()))
            for each in (MEASURES if request.is_finished else ())
        ],
        games=[_game_view(game, known.get((game.id, user_id))) for game in played],
    )


async def _with_one_method(request: Request, store: EvidenceStore) -> tuple[Request, str]:
    """A finished request keeps the method that measured all of its games, or else is measured again.

    Methods get mixed if the engine changes while a request is under way, or if a later request measures some
    of the same games.
    """
    methods = await store.methods(request.samples) if request.is_finished else set()
    if len(methods) > 1 or not all(map(is_readable, methods)):
        return await store.reopen(request), METHOD
    return request, next(iter(methods), METHOD)


def _comparison_view(measure: Measure, found: Comparison) -> MeasureComparison:
    return MeasureComparison(
        measure=measure,
        finding=found.finding,
        player=_reading(found.own),
        games=found.games,
        peers=_reading(found.theirs),
        peer_count=found.peers,
        usual=found.usual,
    )


def _game_view(game: Summary, measures: Measures | None) -> MeasuredGame:
    readings = {name: _reading(total) for name, total in measures.items()} if measures else None
    return MeasuredGame(game=summary_view(game), readings=readings)


def _reading(total: Total) -> Reading:
    return Reading(value=total.mean if total.moves else None, moves=total.moves)
