"""The explorer against a count by brute force, which shares no code with it."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime

import pytest
from sqlalchemy import insert

from wuzi.records import read
from wuzi.rules import Rule
from wuzi.services.explorer.importing import Importing, imported_game
from wuzi.store.db.tables.play import games
from wuzi.store.explorer import index
from wuzi.store.explorer.imported import ImportedGames

SIZE = 7
NAMES = "ada", "bo", "cy"
TURNS = [
    lambda x, y, swap=swap, dx=dx, dy=dy: (abs(dx - (y if swap else x)), abs(dy - (x if swap else y)))
    for swap in (False, True)
    for dx in (0, SIZE - 1)
    for dy in (0, SIZE - 1)
]


@dataclass
class Game:
    label: str
    rule: str
    moves: list
    winner: str
    players: list
    ratings: list
    date: datetime | None


def turned(turn, moves):
    return [move and turn(*move) for move in moves]


def position(moves):
    return {(move, ply % 2) for ply, move in enumerate(moves) if move}, len(moves) % 2


def spelled(move):
    return f"{'abcdefg'[move[0]]}{move[1] + 1}" if move else "pass"


def random_game(dice, number):
    """Few points, so that games meet by symmetry and by transposition."""
    rule = dice.choice(["renju", "renju", "freestyle"])
    moves = dice.sample([(3, 3), (3, 4), (4, 4), (4, 3), (2, 2)], dice.randint(2, 5))
    if dice.random() < 0.6:
        moves = [(3, 3), *(move for move in moves if move != (3, 3))]
    if rule == "renju" and dice.random() < 0.2:
        moves[2:2] = [None] * dice.randint(1, 2)
    return Game(
        label=f"g{number}",
        rule=rule,
        moves=turned(dice.choice(TURNS), moves),
        winner=dice.choice(["black", "draw", "white"]),
        players=dice.sample(NAMES, 2),
        ratings=[dice.choice([None, 1000, 1400, 1799, 1801, 2300, 2600]) for _ in range(2)],
        date=datetime(dice.randint(2021, 2024), dice.choice([1, 2, 6, 12]), dice.choice([1, 28]), tzinfo=UTC),
    )


def row_of(game, ids, seat):
    order = slice(None, None, -1 if seat else 1)
    return {
        "id": game.label,
        "rule": game.rule,
        "size": SIZE,
        "opening": "free",
        "fouls": "refuse",
        "rated": False,
        "black_seat": seat,
        "started_at": 0,
        "ended_at": int(1000 * game.date.timestamp()),
        **{f"seat{at}_user_id": ids[name] for at, name in enumerate(game.players[order])},
        **{f"seat{at}_rating": rating for at, rating in enumerate(game.ratings[order])},
        "winner": {"black": seat, "white": 1 - seat}.get(game.winner),
        "reason": "agreement" if game.winner == "draw" else "resignation",
        "moves": " ".join(map(spelled, game.moves)),
    }


def imported(game):
    heading = {"SZ": SIZE, "EV": game.label, "RE": {"black": "B+R", "white": "W+R", "draw": "0"}[game.winner]}
    heading |= dict(
        zip(("PB", "PW", "BR", "WR"), [*map(str.upper, game.players), *game.ratings], strict=True)
    )
    heading["DT"] = game.date and f"{game.date:%Y-%m-%d}"
    points = (f"{'abcdefg'[move[0]]}{'gfedcba'[move[1]]}" if move else "" for move in game.moves)
    text = "".join(f"{name}[{value}]" for name, value in heading.items() if value)
    text += "".join(f";{'BW'[ply % 2]}[{point}]" for ply, point in enumerate(points))
    (record,) = read(f"(;GM[4]{text})".encode(), rule=Rule(game.rule))
    return imported_game(record)


def random_filter(dice):
    since, until = sorted(
        dice.choices(["2021", "2021-02", "2022-01", "2022-06", "2022-12", "2023-12", "2024"], k=2)
    )
    options = [
        {"rules": ["renju", "freestyle"]},
        {"min_rating": dice.choice([1400, 1600, 1800, 2400])},
        {"since": since},
        {"until": until},
        {"player": dice.choice(NAMES), "color": dice.choice([None, "black", "white"])},
    ]
    return {name: value for option in options if dice.random() < 0.3 for name, value in option.items()}


def passes(game, rule, rules=None, min_rating=0, since=None, until=None, player=None, color=None):
    month = game.date and f"{game.date:%Y-%m}"
    return (
        game.rule in (rules or [rule])
        and (0 if None in game.ratings else sum(game.ratings) / 2) >= min_rating
        and (not since or (month and month >= since))
        and (not until or (month and month[: len(until)] <= until))
        and (
            not player
            or player in {"black": game.players[:1], "white": game.players[1:]}.get(color, game.players)
        )
    )


def brute_force(every, moves):
    """Each game that reached the position, with its ply and all the points at which its next move lies."""
    wanted = position(moves)
    for game in every:
        images = [turned(turn, game.moves) for turn in TURNS]
        for ply in range(len(game.moves) + 1):
            if fitting := [image for image in images if position(image[:ply]) == wanted]:
                yield (
                    game,
                    ply,
                    frozenset(spelled(move) for image in fitting for move in image[ply : ply + 1]),
                )
                break


async def compare(site, dice, every, queries):
    found = 0
    for _ in range(queries):
        model, wanted = dice.choice(every), random_filter(dice)
        moves = turned(dice.choice(TURNS), model.moves[: dice.choice([0, 1, 1, 2, 3, 4, 5])])
        query = {
            "rule": model.rule,
            "size": SIZE,
            "setup": {"moves": [*map(spelled, moves)]},
            "limit": 40,
            **wanted,
        }
        expected = list(brute_force([game for game in every if passes(game, model.rule, **wanted)], moves))
        answer = page = (await site.post("/explorer", query)).json()
        listed = list(answer["games"])
        while page["next_cursor"]:
            page = (await site.post("/explorer", query | {"cursor": page["next_cursor"]})).json()
            listed += page["games"]

        results = {"black": "black", "draws": "draw", "white": "white"}
        assert +Counter(
            {
                (frozenset([move["point"], *move["mirrors"]]), winner): move[field]
                for move in answer["moves"]
                for field, winner in results.items()
            }
        ) == Counter((points, game.winner) for game, _, points in expected if points), query
        assert all(0 < move["games"] == sum(move[field] for field in results) for move in answer["moves"])
        winners = Counter(game.winner for game, _, _ in expected)
        assert [answer[field] for field in results] == [winners[each] for each in results.values()], query
        assert answer["total"] == len(listed) == len(expected), query
        assert [game["date"] for game in listed] == sorted((game["date"] for game in listed), reverse=True)
        by_label = {game["id"] or game["event"]: game for game in listed}
        for game, ply, points in expected:
            shown = by_label[game.label]
            assert (shown["ply"], shown["winner"]) == (ply, game.winner)
            assert shown["next"] in (points or [None])
            assert [shown[color]["name"].lower() for color in ("black", "white")] == game.players
        found += len(expected)
    assert found > 5 * queries


@pytest.mark.slow
async def test_counts_and_games_agree_with_brute_force(site, monkeypatch):
    monkeypatch.setattr(index, "POPULAR", 6)
    monkeypatch.setattr(index, "POSITIONS_AT_ONCE", 60)
    dice = random.Random(3)
    every = [random_game(dice, number) for number in range(180)]
    played, kept, dropped = every[:100], every[100:150], every[150:]
    for game in kept[:5] + dropped[:5]:
        game.date = None
    for game in kept[3:12]:
        game.players[0] = game.players[1]
    ids = {name: (await site.register(name)).json()["user"]["id"] for name in NAMES}
    async with site.database.write() as connection:
        await connection.execute(insert(games), [row_of(game, ids, dice.randrange(2)) for game in played])

    async def void(some):
        listed = ", ".join(f"'{game.label}'" for game in some)
        await site.sql(
            "INSERT INTO maintenance VALUES ('test');"
            f"UPDATE games SET voided = TRUE WHERE id IN ({listed}); DELETE FROM maintenance"
        )

    # These games are those of an older database, and a restart interrupts their indexing.
    await void(played[:5])
    await site.time.advance(1020)
    assert 0 < (await site.sql("SELECT count(*) AS games FROM explorer_games"))[0]["games"] < 50
    await site.restart(rate_limits=False)
    importing = Importing(store=ImportedGames(site.database), rests=False)
    for name, some in ("kept", kept), ("dropped", dropped):
        assert sum([new async for new, _ in importing.add(name, map(imported, some))]) == len(some)
    await site.time.advance(2000)
    counted, positions = [
        (await site.sql(f"SELECT count(DISTINCT key) AS keys FROM explorer_{table}"))[0]["keys"]
        for table in ("counts", "positions")
    ]
    assert 10 < counted < positions - 10
    await compare(site, dice, every[5:], 60)

    await void(played[5:35])
    await site.time.advance(2000)
    assert sum([removed async for removed in importing.remove("dropped")]) == len(dropped)
    await compare(site, dice, played[35:] + kept, 60)
