from collections import Counter
from itertools import combinations, permutations

import pytest

from wuzi.pairing.round_robin import round_count, schedule


def written(rounds):
    return [" ".join("-".join(map(str, pairing.players)) for pairing in pairings) for pairings in rounds]


def test_six_players_follow_bergers_table():
    assert written(schedule(range(1, 7))) == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]


def test_the_odd_player_rests_and_scores_nothing():
    rounds = schedule("abc")
    assert written(rounds) == ["b-c a", "a-b c", "c-a b"]
    assert {(pairings[-1].kind, pairings[-1].scores) for pairings in rounds} == {("bye", (0, 0))}


def test_one_player_has_no_rounds():
    assert schedule(["a"], 2) == []


@pytest.mark.parametrize("cycles", [1, 2])
def test_everybody_meets_everybody_with_seats_in_balance(cycles):
    for size in [*range(2, 31), 199, 200]:
        rounds = schedule(range(size), cycles)
        assert len(rounds) == round_count(size, cycles)
        seats = dict.fromkeys(range(size), "")
        for pairings in rounds:
            assert sorted(player for pairing in pairings for player in pairing.players) == [*range(size)]
            for pairing in pairings:
                if pairing.second is not None:
                    seats[pairing.first] += "1"
                    seats[pairing.second] += "2"
        games = [pairing.players for pairings in rounds for pairing in pairings if pairing.kind == "game"]
        if cycles == 1:
            assert Counter(tuple(sorted(game)) for game in games) == Counter(combinations(range(size), 2))
        else:
            assert Counter(games) == Counter(permutations(range(size), 2))
        for had in seats.values():
            assert abs(had.count("1") - had.count("2")) <= 1
            assert size == 4 or not ("111" in had or "222" in had), (size, had)
