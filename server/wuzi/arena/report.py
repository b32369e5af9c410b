"""A contest's results, as plain text and as JSON."""

import json

from rich.cells import cell_len

from wuzi.arena.plan import Plan
from wuzi.arena.referee import Referee
from wuzi.arena.sprt import BOUND
from wuzi.arena.standings import Standing, Standings, places
from wuzi.players.console import draw
from wuzi.rules import Game, other


def board(game: Game) -> str:
    return draw(game.board, game.winning_line or [ply.point for ply in game.plies[-1:] if ply.point])


def ending(played: Referee) -> str:
    game, names = played.game, played.names
    assert game.result
    winner, reason = game.result.winner, game.result.reason.replace("_", " ")
    reason = "forfeit" if played.forfeits and reason == "resignation" else reason
    outcome = f"{names[winner]} wins" if winner is not None else "Both lose" if played.forfeits else "A draw"
    sides = f"Black (X): {names[game.black_seat]}. White (O): {names[other(game.black_seat)]}."
    return f"{board(game)}\n{sides}\n{outcome} after {len(game.plies)} moves: {reason}.\n"


def crosstable(standings: Standings) -> str:
    ranked = standings.ranked()
    labels = [str(place) for place in places(ranked)]
    rows = [["", "Player", "Elo", "95%", "Won", "Drawn", "Lost", *labels, "Forfeits", "ms/move"]]
    for place, (standing, (elo, error)) in zip(labels, ranked, strict=True):
        rating = ["", ""] if error is None else [f"{round(elo):+}", f"±{error:.0f}"]
        results = [*map(str, standing.wins_draws_losses), *(_cell(standing, rival) for rival, _ in ranked)]
        rows.append(
            [
                place,
                standing.name,
                *rating,
                *results,
                str(standing.forfeits),
                f"{standing.milliseconds_a_move:.1f}",
            ]
        )
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - cell_len(text))
        return text + gap if column == 1 else gap + text

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)) for row in rows)


def _cell(standing: Standing, rival: Standing) -> str:
    own, other = standing.points[rival.index], rival.points[standing.index]
    return f"{own:.10g}-{other:.10g}" if own + other else "."


def sprt_line(plan: Plan, standings: Standings) -> str:
    assert plan.sprt
    low, high = plan.sprt
    outcome = {
        True: f"passed: {plan.names[0]} leads by {high:g} Elo rather than {low:g}",
        False: f"failed: {plan.names[0]} leads by {low:g} Elo rather than {high:g}",
        None: "undecided",
    }[plan.sprt.verdict(standings.pairs)]
    llr = plan.sprt.log_likelihood_ratio(standings.pairs)
    return f"SPRT {outcome} (log-likelihood ratio {llr:.2f}, bounds ±{BOUND:.2f})."


def as_json(plan: Plan, standings: Standings, records: str | None) -> str:
    rows = [
        {
            "player": standing.name,
            **dict(zip(("wins", "draws", "losses"), standing.wins_draws_losses, strict=True)),
            "elo": round(elo, 1) + 0.0,  # never -0.0
            "error": error and round(error, 1),
            "forfeits": standing.forfeits,
        }
        for standing, (elo, error) in standings.ranked()
    ]
    result = {"standings": rows, "games": standings.games, "seed": plan.seed, "records": records}
    if plan.sprt:
        llr = round(plan.sprt.log_likelihood_ratio(standings.pairs), 2)
        result["sprt"] = {"passed": plan.sprt.verdict(standings.pairs), "llr": llr}
    return json.dumps(result, allow_nan=False)
