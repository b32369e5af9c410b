import asyncio
from dataclasses import replace

import pytest

from tests.client.test_bot import online, says
from tests.support.player import PATIENCE
from wuzi.rules import DaysPerMove, Settings, TimeControl
from wuzi_client import Client, Opponent, Refused

SLOW = Settings(clock=DaysPerMove(3))


def to(name):
    return Opponent("user", name=name)


async def test_a_program_connects_moves_in_the_games_that_wait_for_it_and_leaves(site):
    async with Client(site.url, (await site.register("ada")).json()["token"]) as ada:
        token = (await ada.rest.create_bot("mine")).token
        untimed, later, soon = [
            await ada.seek(Settings(clock=clock), to("mine"), seat=1)
            for clock in (None, DaysPerMove(14), DaysPerMove(1))
        ]
        async with Client(site.url, token, slow=True) as program:
            for seek in program.challenges:
                await program.accept(seek.id)
        await ada.until(lambda: len(ada.lobby.games) == 3)
        assert ada.waiting_games == []
        await ada.unwatch(soon)

        async with Client(site.url, token, slow=True) as program:
            assert [game.id for game in program.waiting_games] == [soon, later, untimed]
            for listed in program.waiting_games:
                game = await program.watch(listed.id)
                await game.move("h8")
                assert game.view.to_move == 1
                assert listed.id not in [each.id for each in program.waiting_games]
        await ada.until(lambda: len(ada.waiting_games) == 3)
        assert [game.id for game in ada.waiting_games] == [soon, later, untimed]

        await ada.seek(SLOW, to("mine"))
        async with Client(site.url, token) as program:
            assert program.challenges == []
        await ada.until(lambda: not ada.own_seeks)


THINKER = """
from wuzi.players import GreedyPlayer

class Thinker(GreedyPlayer):
    def play(self, turn):
        assert turn.time_left <= 600 and (turn.move_time == 10) == (turn.increment == 0), turn
        if turn.board.size == 9:
            turn.stop.wait()
        return super().play(turn)
"""


@pytest.mark.slow
async def test_a_bot_plays_slow_games_only_with_the_flag_and_they_leave_room_for_live_ones(site, tmp_path):
    (tmp_path / "thinker.py").write_text(THINKER)
    async with (
        Client(site.url, (await site.register("ada")).json()["token"]) as ada,
        Client(site.url, (await site.register("bo")).json()["token"]) as bo,
    ):
        token = (await ada.rest.create_bot("mine")).token
        async with online(site, f"{tmp_path}/thinker.py:Thinker", token, "--slow", "--at-once", "1"):
            for settings in SLOW, Settings(clock=DaysPerMove(1)), Settings(clock=TimeControl(60, 5)):
                game = await ada.play(settings, to("mine"), seat=1)
                assert await game.my_turn()
                assert len(game.view.moves) == 1

            # It answers challenges while it thinks on a slow game.
            pondered = await ada.play(replace(SLOW, size=9), to("mine"), seat=1)
            async with asyncio.timeout(PATIENCE):
                for size in 11, 13:
                    await ada.play(replace(SLOW, size=size), to("mine"), seat=0)
            await pondered.abort()
            await ada.until(lambda: pondered.view.result)

        # With a person's token, it leaves their slow games and challenges to them.
        game = await bo.accept(await ada.seek(SLOW, to("bo"), seat=1))
        waiting = await ada.seek(SLOW, to("bo"))
        async with online(site, "greedy", bo.rest.token, "--size", "9") as bot:
            await says(bot, "only with --slow: 1")
            with pytest.raises(Refused, match="declined"):
                await ada.play(Settings(), to("bo"))
        assert [seek.id for seek in ada.own_seeks] == [waiting]
        assert game.view.moves == []
