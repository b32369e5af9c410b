import random
from collections import Counter
from dataclasses import replace

import pytest
from py4swiss.engines import DutchEngine
from py4swiss.engines.common import PairingError
from py4swiss.trf import TrfParser

from wuzi.pairing.round_robin import round_count
from wuzi.pairing.rounds import Pairing, results
from wuzi.pairing.standings import Tiebreak, standings
from wuzi.pairing.swiss import Unpairable, pair

WIN, DRAW, LOSS = (1, 0), (0.5, 0.5), (0, 1)


def written(pairings):
    return " ".join("".join(pairing.players) for pairing in pairings)


def play(pairings, rng, forfeits=0.0):
    return [
        pairing
        if pairing.scores
        else replace(pairing, scores=rng.choice([WIN, LOSS, (0, 0)]), kind="forfeit")
        if rng.random() < forfeits
        else replace(pairing, scores=rng.choice([WIN, WIN, LOSS, LOSS, DRAW]))
        for pairing in pairings
    ]


def check_rules(rounds):
    pairings = [pairing for pairings in rounds for pairing in pairings]
    pairs = Counter(frozenset(pairing.players) for pairing in pairings)
    assert set(pairs.values()) == {1}, "a repeat, or a second bye"
    surplus = Counter()
    for pairing in pairings:
        if pairing.kind == "game":
            surplus[pairing.first] += 1
            surplus[pairing.second] -= 1
            assert max(abs(surplus[player]) for player in pairing.players) <= 2


def test_the_upper_half_meets_the_lower_half_and_the_last_seed_has_the_bye():
    pairings = pair("abcdefghi", [])
    assert written(pairings) == "ae fb cg hd i"
    assert pairings[-1] == Pairing("i", None, WIN, "bye")


def test_winners_meet_winners_and_change_seats():
    first = [Pairing(*players, WIN) for players in ("ae", "cg")] + [Pairing(*p, LOSS) for p in ("fb", "hd")]
    assert written(pair("abcdefgh", [first])) == "da bc eh gf"


def test_the_bye_goes_to_the_lowest_score_that_has_had_no_free_win():
    rounds = [[Pairing("a", "c", WIN), Pairing("d", "b", WIN, "forfeit"), Pairing("e", None, WIN, "bye")]]
    assert pair("abcde", rounds)[-1].first == "c"
    assert pair("ade", rounds)[-1].first == "a"


def test_a_game_against_the_computer_was_ones_bye_even_if_it_was_lost():
    rounds = [[Pairing("a", "b", WIN), Pairing("c", None, (0, 0), "bye")]]
    assert pair("abc", rounds)[-1].first == "b"


@pytest.mark.parametrize(
    ("players", "rounds"),
    [
        ("", []),
        ("a", []),
        ("ab", [[Pairing("a", "b", WIN)]]),
        ("ab", [[Pairing("a", "c", WIN), Pairing("b", "d", WIN)], [Pairing("a", "d"), Pairing("b", "c")]]),
    ],
    ids=["nobody", "alone", "met already", "both opened twice"],
)
def test_a_round_that_would_break_a_rule_is_not_paired(players, rounds):
    with pytest.raises(Unpairable):
        pair(players, rounds)


@pytest.mark.parametrize("size", range(2, 11))
def test_a_small_field_can_play_as_many_rounds_as_it_has_opponents(size):
    for seed in range(3):
        rng, rounds, total = random.Random(seed), [], round_count(size)
        for number in range(1, total + 1):
            rounds.append(play(pair(range(size), rounds, rounds_after=total - number), rng))
        check_rules(rounds)


@pytest.mark.parametrize(
    "sizes", [[*range(2, 20), 33, 64], pytest.param([*range(20, 200, 11), 200], marks=pytest.mark.slow)]
)
def test_the_rules_hold_while_players_leave_come_back_and_enter_late(sizes):
    for size in sizes:
        rng, rounds = random.Random(size), []
        players, away, total = list(range(size)), set(), min(9, round_count(size))
        for number in range(1, total + 1):
            present = [player for player in players if player not in away]
            try:
                pairings = pair(present, rounds, rounds_after=total - number)
            except Unpairable:
                assert len(present) <= 2 * number, "a field this large can always be paired"
                break
            assert sorted(player for pairing in pairings for player in pairing.players) == present
            rounds.append(play(pairings, rng, forfeits=0.05))
            away ^= {player for player in players if rng.random() < (0.3 if player in away else 0.04)}
            if rng.random() < 0.4:
                players.append(len(players))
        check_rules(rounds)
        table = standings(players, rounds, list(Tiebreak), swiss=True)
        assert sum(row.score for row in table) == sum(sum(p.scores) for pairings in rounds for p in pairings)
        assert [row.score for row in table] == sorted((row.score for row in table), reverse=True)


def dutch_pairs(size, rounds, path):
    """FIDE's Dutch system, by py4swiss. The file promises more rounds, since the last has looser rules."""
    columns, scores = dict.fromkeys(range(1, size + 1), ""), Counter()
    for player, result in results(rounds):
        scores[player] += result.score
        if result.opponent is None:
            columns[player] += "0000 - U  "
        else:
            mark = "0=1"[round(2 * result.score)]
            columns[player] += f"{result.opponent:4} {'w' if result.opened else 'b'} {mark}  "
    lines = [f"001 {p:4}{'':72}{scores[p]:4.1f} {p:4}  {columns[p]}".rstrip() for p in columns]
    path.write_text("\n".join([*lines, "XXR 20", "XXC white1", ""]))
    pairings = DutchEngine.generate_pairings(TrfParser.parse(path))
    return [(pairing.white, pairing.black) for pairing in pairings if pairing.black], scores


@pytest.mark.parametrize("sizes", [[6, 9, 14], pytest.param([*range(4, 33), 51, 80], marks=pytest.mark.slow)])
def test_opponents_are_no_further_apart_in_score_than_under_the_dutch_system(sizes, tmp_path):
    compared = 0
    for size in sizes:
        rng, rounds = random.Random(size), []
        for _ in range(min(7, size // 2)):
            pairings = pair(range(1, size + 1), rounds)
            try:
                theirs, scores = dutch_pairs(size, rounds, tmp_path / "event.trf")
            except PairingError:
                break
            ours = [pairing.players for pairing in pairings if pairing.second]
            gaps = [sum(abs(scores[one] - scores[other]) for one, other in pairs) for pairs in (ours, theirs)]
            # Nearer games can be bought by giving the bye to a higher score, so that counts as a gap too.
            byes = [scores.total() - sum(scores[a] + scores[b] for a, b in pairs) for pairs in (ours, theirs)]
            assert len(ours) == len(theirs)
            assert gaps[0] + byes[0] <= gaps[1] + byes[1], (size, len(rounds))
            compared += 1
            rounds.append(play(pairings, rng))
    assert compared >= 3 * len(sizes)


@pytest.mark.slow
def test_a_large_field_is_paired_as_closely_as_if_all_pairs_were_tried(monkeypatch):
    rng, players, rounds = random.Random(1), range(221), []

    def gaps(pairings):
        scores = {row.player: row.score for row in standings(players, rounds, [], swiss=True)}
        return sorted(abs(scores[each.first] - scores[each.second]) for each in pairings[:-1])

    for _ in range(7):
        pairings = pair(players, rounds)
        with monkeypatch.context() as patch:
            patch.setattr("wuzi.pairing.swiss._LARGE", len(players))
            assert gaps(pairings) == gaps(pair(players, rounds))
        rounds.append(play(pairings, rng))
    check_rules(rounds)
