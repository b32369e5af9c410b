"""Reports, moderators' acts, silences and notices."""

import asyncio
from typing import Any

from sqlalchemy import Executable, func, insert, select, update

from costly.case import case
from costly.stage import Stage
from costly.visitor import Visitor
from wuzi.protocol.moderation import MAX_AUDIT_PAGE, MAX_NOTE, MAX_REPORTS_PAGE
from wuzi.rules import Settings, TimeControl
from wuzi.services.accounts.bots import MAX_BOTS
from wuzi.services.moderation.reporting import MAX_COMPLAINTS
from wuzi.store.db.database import Database
from wuzi.store.db.rows import settings_values
from wuzi.store.db.tables.accounts import users
from wuzi.store.db.tables.play import game_notices, games
from wuzi.store.db.tables.scores import rating_history

_NOTE = "棋" * MAX_NOTE
_PLAYERS, _GAMES = 5000, 20_000


async def _sql(stage: Stage, statement: Executable, rows: list[dict[str, Any]] | None = None) -> list[Any]:
    database = Database(stage.database_url)
    async with database.write(one_statement=rows is None) as connection:
        result = await connection.execute(statement, rows)
        found = list(result.scalars()) if result.returns_rows else []
    await database.close()
    return found


async def _moderator(stage: Stage) -> Visitor:
    mia = await stage.user()
    await _sql(stage, update(users).where(users.c.name == mia.name).values(role="moderator"))
    return mia


@case()
async def queue(stage: Stage) -> None:
    mia, guests = await _moderator(stage), [await stage.guest() for _ in range(MAX_COMPLAINTS)]
    authors, game = [await stage.user() for _ in range(MAX_REPORTS_PAGE)], await mia.solo_game()
    for author in authors:
        await author.ask("chat", game=game, text="棋" * 300)
        for _ in range(20):
            warning = {"act": "warn", "user": author.session["user"]["id"], "reason": _NOTE}
            await stage.call("POST /moderation/acts", warning, by=mia)
    lines = (await guests[0].ask("watch_chat", game=game))["lines"]
    async with stage.measure("20 people at once report each of 20 lines"):
        for line in lines:
            form = {"kind": "line", "place": "game", "line": line["id"], "reason": "spam", "note": _NOTE}
            await asyncio.gather(*(stage.call("POST /reports", form, by=guest) for guest in guests))
    async with stage.measure("the fullest pages of reports and of the audit"):
        page = await stage.call("GET /moderation/reports", by=mia)
        await stage.call("GET /moderation/reports/{id}", by=mia, id=str(page.json()["items"][0]["id"]))
        await stage.call("GET /moderation/audit", by=mia, query={"limit": MAX_AUDIT_PAGE})
    async with stage.measure("removing each of those lines"):
        for report in page.json()["items"]:
            await stage.call("POST /moderation/acts", {"act": "remove_line", "report": report["id"]}, by=mia)

    target = {"user": author.session["user"]["id"], "reason": _NOTE}
    for number in range(MAX_BOTS):
        await stage.call("POST /me/bots", {"name": f"bot{number}"}, by=author)
    for _ in range(100):
        await stage.call("POST /moderation/acts", {"act": "warn"} | target, by=mia)
    async with stage.measure("every act on a user with 20 bots and 100 notices"):
        notice = (await stage.call("GET /me/notices", by=author)).json()["items"][0]
        await stage.call("DELETE /me/notices/{id}", by=author, id=str(notice["id"]))
        await stage.call("GET /moderation/users/{name}", by=mia, name=author.name)
        for act in "mute", "unmute", "rename", "ban", "unban", "reset_password":
            await stage.call("POST /moderation/acts", {"act": act} | target, by=mia)


@case()
async def silences(stage: Stage) -> None:
    host = await stage.user()
    names = [(await stage.call("POST /guests")).json()["user"]["name"] for _ in range(500)]
    for places in "tournaments", "clubs":
        id = (await stage.call(f"POST /{places}", {"name": "Spring"}, by=host)).json()["id"]
        path = f"/{places}/{{id}}/silences"
        async with stage.measure(f"500 silences in one of the {places}"):
            for name in names:
                await stage.call(f"PUT {path}/{{name}}", {"reason": _NOTE}, by=host, id=id, name=name)
            await stage.call(f"GET {path}", by=host, id=id)
            await stage.call(f"DELETE {path}/{{name}}", by=host, id=id, name=name)


@case()
async def voiding(stage: Stage) -> None:
    """The history is made up and all its figures are wrong, so every row has to be written again."""
    mia, ada, bo = await _moderator(stage), await stage.user(), await stage.user()
    seek = await ada.ask("seek", settings={"rated": True}, opponent={"kind": "user", "name": bo.name})
    await bo.ask("accept", seek=seek["seek"])
    await bo.ask("resign", game=seek["seek"])
    await stage.stop()
    people = [
        {"name": f"p{n}", "name_key": f"p{n}", "guest": False, "created_at": 0} for n in range(_PLAYERS)
    ]
    ids = await _sql(stage, insert(users).returning(users.c.id), people)
    seats = {f"g{n}": (ids[n % _PLAYERS], ids[(7 * n + 1) % _PLAYERS]) for n in range(_GAMES)}
    game = settings_values(Settings(rated=True, clock=TimeControl(300, 0)))
    game |= {"black_seat": 0, "started_at": 0, "ended_at": 1, "winner": 0, "reason": "five", "moves": ""}
    rows = [game | {"id": id, "seat0_user_id": a, "seat1_user_id": b} for id, (a, b) in seats.items()]
    await _sql(stage, insert(games), rows)
    entry = {"rule": "freestyle", "at": 1, "rating": 0, "deviation": 1, "change": 0}
    rows = [entry | {"game_id": id, "user_id": user} for id, pair in seats.items() for user in pair]
    await _sql(stage, insert(rating_history), rows)
    await stage.start()
    async with stage.measure("voiding a game changes 20,000 games of 5,000 players"):
        await stage.call("POST /moderation/acts", {"act": "void", "game": seek["seek"]}, by=mia)
        while await _sql(stage, select(func.count()).where(game_notices.c.kind == "voided")) != [0]:  # noqa: ASYNC110
            await asyncio.sleep(1)
