"""Everybody plays everybody, by Berger's tables."""

from collections.abc import Sequence

from wuzi.pairing.rounds import P, Pairing


def round_count(players: int, cycles: int = 1) -> int:
    """With one cycle, this is also the most rounds that a Swiss can have."""
    return cycles * (players - 1 + players % 2) if players > 1 else 0


def schedule(players: Sequence[P], cycles: int = 1) -> list[list[Pairing[P]]]:
    """Every round. In an odd field each player has one bye a cycle, which scores nothing and is listed last.

    Each further cycle reverses the seats.
    """
    table = [_round(len(players) + len(players) % 2, number) for number in range(round_count(len(players)))]
    rounds = []
    for cycle in range(cycles):
        # Without this exchange, someone would have one seat three times running as the next cycle begins.
        order = [*table[:-2], *table[:-3:-1]] if cycle < cycles - 1 else table
        for pairs in order:
            seated = [_pairing(players, *(pair[::-1] if cycle % 2 else pair)) for pair in pairs]
            rounds.append(sorted(seated, key=lambda pairing: pairing.second is None))
    return rounds


def _round(size: int, number: int) -> list[tuple[int, int]]:
    """The pairs of an even field, with players and rounds counted from 0. The last player stays in place."""
    last = size - 1
    left_over = number * (size // 2) % last
    pairs = [(left_over, last) if left_over < size // 2 else (last, left_over)]
    return pairs + [((left_over + step) % last, (left_over - step) % last) for step in range(1, size // 2)]


def _pairing(players: Sequence[P], first: int, second: int) -> Pairing[P]:
    if max(first, second) == len(players):
        return Pairing(players[min(first, second)], None, (0, 0), "bye")
    return Pairing(players[first], players[second])
