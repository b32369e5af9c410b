"""How many trial stones a whole board's fouls take. WUZI_TEST_DATA adds the reference positions."""

import json
import os
import random
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from wuzi.rules import Board, Color, Point
from wuzi.rules.fouls import MAX_TRIAL_STONES, scan_fouls


def reference_boards(folder: Path) -> Iterator[Board]:
    for line in (folder / "renju-forbidden.jsonl").read_text().splitlines():
        stones = json.loads(line)
        yield Board.of(black=map(Point.parse, stones["black"]), white=map(Point.parse, stones["white"]))


def random_boards(size: int) -> Iterator[Board]:
    """Every second one has no white stone to close a three."""
    chance = random.Random(size)
    for number in range(2000):
        points = chance.sample(Board(size).empty_points(), size**2)
        black = int(size**2 * chance.uniform(0.1, 0.4))
        yield Board.of(size, black=points[:black], white=points[black : black + number % 2 * black // 2])


def report(name: str, boards: Iterable[Board]) -> None:
    trials, seconds = [], []
    for board in boards:
        began = time.process_time()
        trials.append(scan_fouls(board, Color.BLACK).trial_stones)
        seconds.append(time.process_time() - began)
    print(
        f"{name}: {len(trials)} boards, at most {max(trials)} trial stones and {1000 * max(seconds):.1f} ms"
    )


def main() -> None:
    print(f"The limit is {MAX_TRIAL_STONES} trial stones.")
    if folder := os.environ.get("WUZI_TEST_DATA"):
        report("Reference", reference_boards(Path(folder)))
    for size in 15, 22:
        report(f"Random {size}x{size}", random_boards(size))
    columns = [Point(x, y) for x in range(22) for y in range(22) if x % 6 in (2, 3)]
    report("Pairs of black columns", [Board.of(22, black=columns)])


if __name__ == "__main__":
    main()
