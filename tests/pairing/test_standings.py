from wuzi.pairing.rounds import Pairing
from wuzi.pairing.standings import Tiebreak, standings

WIN, DRAW, LOSS = (1, 0), (0.5, 0.5), (0, 1)


def table(players, rounds, *tiebreaks, swiss=True):
    rows = standings(players, rounds, tiebreaks, swiss=swiss)
    return [(row.rank, row.player, row.score, *row.tiebreaks) for row in rows]


THREE_ROUNDS = [
    [Pairing("a", "d", WIN), Pairing("e", "b", LOSS), Pairing("c", "f", DRAW)],
    [Pairing("b", "a", LOSS), Pairing("d", "c", WIN), Pairing("f", "e", LOSS)],
    [Pairing("a", "e", WIN), Pairing("c", "b", LOSS), Pairing("d", "f", DRAW)],
]


def test_every_tiebreak_in_a_worked_example():
    # The scores are a 3, b 2, d 1.5, e 1, f 1, c 0.5. So e met 2, 1 and 3, and beat the 1.
    assert table("abcdef", THREE_ROUNDS, *Tiebreak) == [
        # Buchholz, cut 1, cut 2, median, Sonneborn-Berger, direct, wins
        (1, "a", 3, 4.5, 3.5, 2, 1.5, 4.5, 0, 3),
        (2, "b", 2, 4.5, 4, 3, 1, 1.5, 0, 2),
        (3, "d", 1.5, 4.5, 4, 3, 1, 1, 0, 1),
        (4, "e", 1, 6, 5, 3, 2, 1, 0, 1),
        (5, "f", 1, 3, 2.5, 1.5, 1, 1, 0, 0),
        (6, "c", 0.5, 4.5, 3.5, 2, 1.5, 0.5, 0, 0),
    ]


def test_players_level_on_everything_share_a_rank():
    ranks = [row[:2] for row in table("abcdfe", THREE_ROUNDS, Tiebreak.SONNEBORN_BERGER)]
    assert ranks[3:] == [(4, "f"), (4, "e"), (6, "c")]


def test_the_direct_game_decides_between_those_still_level():
    assert table("abcdfe", THREE_ROUNDS, Tiebreak.DIRECT)[3:5] == [(4, "e", 1, 1), (5, "f", 1, 0)]


def test_the_direct_game_counts_only_if_all_who_are_level_have_met():
    rounds = [
        [Pairing("a", "b", WIN), Pairing("c", "d", WIN)],
        [Pairing("b", "e", WIN), Pairing("a", "f", LOSS)],
    ]
    assert table("abc", rounds, Tiebreak.DIRECT) == [(1, "a", 1, 0), (1, "b", 1, 0), (1, "c", 1, 0)]


def test_a_swiss_round_without_a_game_counts_as_an_opponent_with_ones_own_score():
    rounds = [
        [Pairing("a", "b", WIN), Pairing("c", None, WIN, "bye")],
        [Pairing("c", "a", WIN, "forfeit"), Pairing("b", "d", DRAW)],
    ]
    assert table("abcd", rounds, Tiebreak.BUCHHOLZ, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS) == [
        (1, "c", 2, 2 + 2, 2 + 2, 1),
        (2, "a", 1, 0.5 + 1, 0.5, 1),
        (3, "b", 0.5, 1 + 0.5, 0.25, 0),
        (4, "d", 0.5, 0.5 + 0.5, 0.25, 0),
    ]


def test_an_opponents_rounds_after_withdrawing_count_as_draws():
    rounds = [[Pairing("a", "b", WIN), Pairing("c", "d", WIN)], [Pairing("c", "a", DRAW)]]
    assert table("ab", rounds, Tiebreak.BUCHHOLZ) == [(1, "a", 1.5, 0.5 + 1.5), (2, "b", 0, 1.5 + 0)]


def test_in_a_round_robin_a_forfeit_is_a_game_and_a_bye_is_nothing():
    rounds = [
        [Pairing("b", "c", WIN), Pairing("a", None, (0, 0), "bye")],
        [Pairing("a", "b", WIN, "forfeit"), Pairing("c", None, (0, 0), "bye")],
    ]
    assert table("abc", rounds, Tiebreak.SONNEBORN_BERGER, swiss=False) == [
        (1, "a", 1, 1),
        (2, "b", 1, 0),
        (3, "c", 0, 0),
    ]


def test_a_running_game_counts_for_nothing_yet():
    rounds = [[Pairing("a", "b", WIN), Pairing("c", "d", WIN)], [Pairing("c", "a"), Pairing("b", "d", WIN)]]
    assert table("ac", rounds, Tiebreak.BUCHHOLZ) == [(1, "a", 1, 1), (2, "c", 1, 0)]
