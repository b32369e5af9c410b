"""How often the evidence of engine use tells simulated copiers from simulated honest players.

Move times are left out: simulated ones would only show what the simulation assumes.
"""

import random
from collections.abc import Iterator
from functools import reduce
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Literal

import typer
from pydantic import BaseModel

from wuzi import rules
from wuzi.engine.analyst import Analyst
from wuzi.engine.review import Review, review
from wuzi.engine.terms import Position, SearchRequest
from wuzi.evidence.comparison import GAMES_OF_ONE_PEER, OWN_GAMES, PEER_GAMES, Finding, compare
from wuzi.evidence.measures import Measure, Measures, measure
from wuzi.players import LevelPlayer, Turn
from wuzi.rules import SEATS, Game, Move, Rule, Seat, Settings, Setup, Started

app = typer.Typer(help=__doc__, add_completion=False, pretty_exceptions_enable=False)

Kind = Literal["honest", "third", "all"]
COPIED: dict[Kind, float] = {"honest": 0, "third": 1 / 3, "all": 1}
LABELS: dict[Kind, str] = {"honest": "Honest", "third": "Copies a third", "all": "Copies all"}
SCORED: tuple[Measure, ...] = "agreement", "loss"
STANDS_OUT: Finding = "more_like_an_engine"
GAMES_EACH = 6, 10, OWN_GAMES
DRAWS = 500
LEVELS = range(2, 7)
# A round has these games at each level. Honest games also serve as everybody's peers, so it has more.
ROUND: tuple[Kind, ...] = "honest", "honest", "third", "all", "honest", "third", "all"
# What the analysis board has searched when it shows its second line.
COPIED_NODES = 150_000
RULE, SIZE = Rule.FREESTYLE, 15

# The measures of a game's copier, or of both its players if they are honest.
_Sides = list[Measures]


class Played(BaseModel):
    """A game between two players of one level. The one in `seat` is of the `kind`. The other is honest."""

    name: str
    level: int
    kind: Kind
    seat: Seat
    setup: Setup
    review: Review


@app.command()
def play(file: Path, rounds: int = 6, seed: int = 1) -> None:
    """Play and review the games that the file still lacks."""
    have = {game.name for game in read(file)}
    for number in range(rounds):
        for level in LEVELS:
            for index, kind in enumerate(ROUND):
                if (name := f"{seed} {number} {level} {index}") not in have:
                    game = _play(name, level, kind, SEATS[(number + index) % 2])
                    with file.open("a") as lines:
                        lines.write(game.model_dump_json() + "\n")
        print(f"round {number + 1} of {rounds}", flush=True)


def read(file: Path) -> Iterator[Played]:
    return map(Played.model_validate_json, file.read_text().splitlines() if file.exists() else [])


def _play(name: str, level: int, kind: Kind, seat: Seat) -> Played:
    rng, helper = random.Random(name), Analyst()
    players = [LevelPlayer(level, rng.getrandbits(32)) for _ in SEATS]
    game = _start()
    while game.result is None:
        # Everybody chooses their first two stones alone, or all copiers' games would begin alike.
        if game.to_move == seat and len(game.plies) >= 4 and rng.random() < COPIED[kind]:
            position = Position(game.board, game.stone_color, RULE)
            point = helper.analyze(SearchRequest(position, COPIED_NODES)).lines[0].moves[0]
            command: rules.Command = Move(version=game.version, point=point)
        else:
            command = players[game.to_move].act(Turn.of(game, game.to_move, 0))
        game = _after(game, command)
    setup = game.as_setup()
    found = Analyst().review(review(RULE, SIZE, setup))
    return Played(name=name, level=level, kind=kind, seat=seat, setup=setup, review=found)


def _start() -> Game:
    return rules.start(Started(at=0, settings=Settings(rule=RULE, size=SIZE, clock=None), solo=True))


def _after(game: Game, command: rules.Command) -> Game:
    return reduce(rules.apply, rules.decide(game, game.to_move, command, 0), game)


@app.command()
def score(file: Path, seed: int = 1) -> None:
    """Draw players from the games, and count those whom the server's comparison would single out.

    Nothing is fitted: the threshold is the server's own, and a player's games are never among their peers'.
    """
    games = {(kind, level): list[_Sides]() for kind in LABELS for level in LEVELS}
    for played in read(file):
        games[played.kind, played.level].append(_measured(played))
    counts = (f"{sum(len(games[kind, level]) for level in LEVELS)} {kind}" for kind in LABELS)
    print(f"Games: {', '.join(counts)}. Shares of {DRAWS} players a level who are more like an engine:\n")
    levels = " | ".join(f"Level {level}" for level in LEVELS)
    print(f"| Games | Player | Not compared | Agreement | Chance lost | Both | Either | {levels} |")
    print("|---" * (7 + len(LEVELS)) + "|")
    rng = random.Random(seed)
    for count, (kind, label) in product(GAMES_EACH, LABELS.items()):
        if count <= min(map(len, games.values())):
            found = [
                [_findings(games[kind, level], games["honest", level], count, rng) for _ in range(DRAWS)]
                for level in LEVELS
            ]
            print(f"| {count} | {label} | {' | '.join(f'{share:.0%}' for share in _shares(found))} |")


def _measured(played: Played) -> _Sides:
    game = _start()
    for _, point in played.setup.plies():
        game = _after(game, Move(game.version, point))
    seats = SEATS if played.kind == "honest" else [played.seat]
    return [measure(game, played.review, seat, times={}) for seat in seats]


def _findings(of_kind: list[_Sides], honest: list[_Sides], count: int, rng: random.Random) -> list[Finding]:
    """For one player. An honest one takes both sides of half as many games, which leaves more for peers."""
    drawn = rng.sample(of_kind, count // len(of_kind[0]))
    others = [game for game in honest if not any(game is each for each in drawn)]
    sides = [side for game in rng.sample(others, min(PEER_GAMES, len(others))) for side in game]
    rng.shuffle(sides)
    peers = [sides[start : start + GAMES_OF_ONE_PEER] for start in range(0, len(sides), GAMES_OF_ONE_PEER)]
    own = [side for game in drawn for side in game]
    return [compare(each, own, peers).finding for each in SCORED]


def _shares(by_level: list[list[list[Finding]]]) -> list[float]:
    """One for each column of the table. Those of the levels are by either measure."""
    players = [findings for level in by_level for findings in level]
    return [
        fmean(set(findings) <= {"too_few_moves", "too_few_peers"} for findings in players),
        *(fmean(findings[index] == STANDS_OUT for findings in players) for index in range(len(SCORED))),
        fmean(set(findings) == {STANDS_OUT} for findings in players),
        *(fmean(STANDS_OUT in findings for findings in group) for group in (players, *by_level)),
    ]


if __name__ == "__main__":
    app()
