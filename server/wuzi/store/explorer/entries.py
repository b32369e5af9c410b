"""A game as the index takes it."""

from dataclasses import dataclass
from datetime import UTC, datetime

from wuzi.records import Winner
from wuzi.rules import Point, Rule, Seat, Setup, other
from wuzi.rules.setup import within_limit
from wuzi.store.explorer.positions import Step, steps_of
from wuzi.store.games import Summary
from wuzi.store.users import name_key
from wuzi.system.pacing import paced

# A game's band is the highest of these that its players' mean rating reaches.
BANDS = (0, 1400, 1600, 1800, 2000, 2200, 2400)
# A result is stored as its place here.
RESULTS: tuple[Winner, ...] = ("black", "draw", "white")
UNDATED = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """A game played here has a `game_id`, and an imported one a `fingerprint`. Black is named first."""

    game_id: str | None = None
    fingerprint: str | None = None
    players: tuple[str, str]
    rule: Rule
    size: int
    band: int
    day: int
    result: int
    steps: list[Step]


def belongs_in_explorer(game: Summary) -> bool:
    """Voiding apart, which can come later."""
    return game.result is not None and game.result.counts and not game.is_solo


async def entry_of(game: Summary) -> Entry:
    assert game.result is not None
    assert game.ended_at is not None
    settings, winner = game.settings, game.result.winner
    start = settings.setup or Setup()
    moves = within_limit(tuple("pass" if move == "pass" else Point.parse(move) for move in game.moves))
    line = Setup(start.black, start.white, start.first, moves)
    return Entry(
        game_id=game.id,
        players=users_by_color(game.user_ids, game.black_seat),
        rule=settings.rule,
        size=settings.size,
        band=band_of(*(player.rating for player in game.players)),
        day=day_of(game.ended_at),
        result=RESULTS.index("draw" if winner is None else "black" if winner == game.black_seat else "white"),
        steps=[step async for step in paced(steps_of(settings.rule, settings.size, line))],
    )


def user_player(user_id: int) -> str:
    return f"user {user_id}"


def named_player(name: str) -> str:
    return f"name {name_key(name)}"


def users_by_color(user_ids: tuple[int, int], black_seat: Seat) -> tuple[str, str]:
    return user_player(user_ids[black_seat]), user_player(user_ids[other(black_seat)])


def band_of(first: int | None, second: int | None) -> int:
    mean = 0 if first is None or second is None else max(0, (first + second) // 2)
    return max(band for band in BANDS if band <= mean)


def day_of(instant: int) -> int:
    return int(f"{datetime.fromtimestamp(instant // 1000, UTC):%Y%m%d}")
