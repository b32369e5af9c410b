"""A program for the SDK of 0.1.0: it lists what there is, and wins a live game and then a slow one."""

import asyncio
import json
import sys

import wuzi_client
from wuzi_client import Client


async def win(game, row):
    columns = iter("hijkl")
    while await game.my_turn():
        await game.move(f"{next(columns)}{row}")
    return (await game.result()).reason, len(await game.events())


async def main(url, token, live_seek, slow_game):
    async with Client(url, token) as client:
        await client.watch_lobby()
        seen = {
            "sdk": wuzi_client.__file__,
            "seeks": [seek.settings.clock.initial for seek in client.lobby.seeks],
            "games": [game.id for game in client.lobby.games],
            "live": await win(await client.accept(live_seek), 8),
            "slow": await win(await client.watch(slow_game), 8),
            "finished": len([game async for game in client.rest.games(player=client.user.name)]),
            "ratings": list((await client.rest.profile(client.user.name)).ratings),
        }
    print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
