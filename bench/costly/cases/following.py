"""Following, and finding players among many."""

import time

from sqlalchemy import insert, literal, select

from costly.case import case
from costly.stage import Stage
from wuzi.store.db.database import Database
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.following import follows
from wuzi.store.following.changes import MAX_FOLLOWED

_USERS, _ASKED = 100_000, 100


@case()
async def following(stage: Stage) -> None:
    ada, bo = await stage.user(), await stage.user()
    online = [await stage.guest() for _ in range(200)]
    names = [f"棋手{number}" if number % 2 else f"guest-{number}" for number in range(_USERS)]
    now = time.time_ns() // 1_000_000  # old guests would be cleaned up meanwhile
    rows = [{"name": it, "name_key": it, "guest": it.isascii(), "created_at": now} for it in names]
    first = select(literal(ada.session["user"]["id"]), users.c.id).where(
        users.c.id > bo.session["user"]["id"]
    )
    database = Database(stage.database_url)
    for start in range(0, _USERS, 2000):  # the server's own writes must get their turn
        async with database.write() as connection:
            await connection.execute(insert(users), rows[start : start + 2000])
    async with database.write() as connection:
        chosen = first.order_by(users.c.id).limit(MAX_FOLLOWED - 1)
        await connection.execute(insert(follows).from_select(["user_id", "followed_id"], chosen))
    await database.close()
    for guest in online:
        await guest.solo_game(clock={"initial": 3600, "increment": 0})
    await stage.call("PUT /me/following/{name}", by=ada, name=bo.name)

    async with stage.measure(f"{_ASKED} lists of 500 followed, of whom 200 are playing"):
        for _ in range(_ASKED):
            await stage.call("GET /me/following", by=ada)
    async with stage.measure(f"{_ASKED} searches among 100,000 users"):
        for prefix in ["棋", "g"] * (_ASKED // 2):
            await stage.call("GET /users", by=ada, query={"prefix": prefix})
    for guest in online:
        await guest.ask("seek", settings={"clock": None}, opponent={"kind": "user", "name": ada.name})
    async with stage.measure("following at the limit, and declining 200 waiting challenges"):
        await stage.call("DELETE /me/following/{name}", by=ada, name=bo.name)
        await stage.call("PUT /me/following/{name}", by=ada, name=bo.name)
        await stage.call("GET /users/{name}/status", by=ada, name=bo.name)
        await stage.call("PUT /me/challenge-settings", {"accept_from": "nobody"}, by=ada)
        await stage.call("GET /me/challenge-settings", by=ada)
