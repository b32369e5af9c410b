"""The computer's seats, hints, analyses and reviews."""

import asyncio

from costly.case import case
from costly.positions import hardest, longest, tangled
from costly.stage import Stage


@case(computer=True)
async def engine(stage: Stage) -> None:
    ada, strongest = await stage.guest(), {"kind": "computer", "level": 8}
    for name, position in {"the most moves": longest(), "the hardest fouls": hardest()}.items():
        async with stage.measure(f"an analysis and a hint with {name}"):
            await ada.ask("analyze", position=position, lines=10)
            await ada.pushed("analysis")
            await ada.ask("analyze", position=position, lines=10, level=True, longer=True)
            await ada.pushed("analysis")
            await ada.ask("stop_analysis")
            await ada.ask("hint", game=await ada.solo_game(**position))
    moves = [move for row in range(1, 23, 2) for column in "afl" for move in (f"{column}{row}", "pass")]
    tangle = tangled()
    tangle["setup"]["moves"] = moves
    for name, position in {"the most moves": longest(), "fouls past the budget": tangle}.items():
        async with stage.measure(f"a review with {name}"):
            await ada.ask("review", position=position)
            await asyncio.sleep(3)
            await ada.ask("stop_review")
    async with stage.measure("20 games against the computer, with fouls past the budget"):
        for _ in range(20):
            await ada.ask("seek", settings=tangled() | {"clock": None}, seat=1, opponent=strongest)
        await asyncio.sleep(3)
