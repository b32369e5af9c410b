"""One HTML file with a contest's crosstable and all its games, which needs no server."""

import json
from importlib.resources import files
from pathlib import Path

from wuzi.arena.plan import Plan
from wuzi.arena.referee import Referee
from wuzi.arena.standings import Standings, places
from wuzi.rules import SEATS, Color, Setup

MAX_GAMES = 50_000


class ResultsPage:
    """Raises OSError at once if `path` is taken or cannot be written, rather than after the games."""

    def __init__(self, path: Path, plan: Plan) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
        path.unlink()
        self._path, self._plan = path, plan
        self._games: list[dict[str, object]] = []

    def add(self, played: Referee) -> None:
        game, setup = played.game, played.game.settings.setup or Setup()
        assert game.result
        self._games.append(
            {
                "number": played.scheduled.number,
                "players": played.scheduled.entrants,
                "scores": [played.score(seat) for seat in SEATS],
                "blackSeat": game.black_seat,
                "setUp": [list(map(str, stones)) for stones in (setup.black, setup.white)],
                "whiteFirst": setup.first is Color.WHITE,
                "moves": " ".join(game.moves),
                "line": list(map(str, game.winning_line)),
                "reason": game.result.reason,
                "forfeit": played.forfeit_message,
            }
        )

    def write(self, standings: Standings) -> None:
        settings, ranked = self._plan.settings, standings.ranked()
        contest = {
            "title": self._path.stem,
            "terms": {"rule": settings.rule, "opening": settings.opening, "seed": self._plan.seed},
            "size": settings.size,
            "names": self._plan.names,
            "standings": [
                {
                    "place": place,
                    "player": standing.index,
                    "points": standing.points,
                    "results": standing.wins_draws_losses,
                    "elo": None if error is None else [round(elo), round(error)],
                    "forfeits": standing.forfeits,
                }
                for place, (standing, (elo, error)) in zip(places(ranked), ranked, strict=True)
            ],
            "games": self._games,
        }
        # Without "<", no name or message can end the script that holds it.
        data = json.dumps(contest, separators=(",", ":")).replace("<", "\\u003c")
        template = files("wuzi.arena").joinpath("page.html").read_text("utf-8")
        with self._path.open("x", encoding="utf-8") as file:
            file.write(template.replace('"CONTEST"', data))
