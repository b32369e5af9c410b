"""The inbox."""

from costly.case import case
from costly.positions import longest
from costly.stage import Stage


@case()
async def full_inbox(stage: Stage) -> None:
    ada, bo = await stage.user(), await stage.user()
    to_ada = {"kind": "user", "name": ada.name}
    for number in range(150):
        settings = longest(number) | {"clock": {"days": 3}}
        game = (await bo.ask("seek", settings=settings, opponent=to_ada, seat=1))["seek"]
        await ada.ask("accept", seek=game)
        if number < 50:
            await bo.ask("resign", game=game)
    for _ in range(1000):
        guest = await stage.guest()
        await guest.ask("seek", settings={"clock": {"days": 3}}, opponent=to_ada, expect="ok too_many_seeks")
        guest.socket.transport.abort()
    async with stage.measure("an inbox with 100 turns and 50 results of 1,000 moves, and 1,000 challengers"):
        for _ in range(5):
            items = (await stage.call("GET /me/inbox", by=ada)).json()["items"]
        await stage.call("DELETE /me/inbox/{id}", by=ada, id=items[-1]["id"])
        await stage.call("DELETE /me/inbox", by=ada)
