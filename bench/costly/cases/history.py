"""Pages of finished games and ratings. bench/history.py measures how they grow with the database."""

from costly.case import case
from costly.positions import longest
from costly.stage import Stage


@case()
async def large_games(stage: Stage) -> None:
    ada = await stage.user()
    for number in range(201):
        await ada.ask("resign", game=await ada.solo_game(**longest(number)))
    async with stage.measure("a page of 200 games with 1,000 moves each"):
        await stage.call("GET /games", query={"limit": 200})
    async with stage.measure("the same, of one player"):
        await stage.call("GET /games", query={"limit": 200, "player": ada.name})
    async with stage.measure("all of them as one file"):
        await stage.call("GET /users/{name}/record", name=ada.name)


@case()
async def ratings(stage: Stage) -> None:
    ada, page = await stage.user(), {"limit": 200}
    for _ in range(200):
        bo = await stage.user()
        game = (await bo.ask("seek", settings={"rated": True}, opponent={"kind": "link"}))["seek"]
        await ada.ask("accept", seek=game)
        for version, point in enumerate(("h8", "h9")):
            seat = (await ada.ask("watch", game=game))["game"]["players"][version]
            await (ada if seat["name"] == ada.name else bo).ask(
                "move", game=game, version=version, point=point
            )
        await bo.ask("resign", game=game)
    async with stage.measure("a profile, and full pages of ratings and of the leaderboard"):
        await stage.call("GET /users/{name}", name=ada.name)
        await stage.call("GET /users/{name}/against/{opponent}", name=ada.name, opponent=bo.name)
        await stage.call("GET /users/{name}/ratings/{rule}", name=ada.name, rule="freestyle", query=page)
        await stage.call("GET /leaderboards/{rule}", rule="freestyle", query=page)
