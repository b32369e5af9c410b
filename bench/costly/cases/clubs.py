"""The largest class and club, the worst class lists, and everything that can be done to them."""

import asyncio
from typing import Any

from costly.case import case
from costly.stage import Stage
from costly.visitor import Json, Visitor
from wuzi.protocol import clubs as most
from wuzi.protocol.tournaments import MAX_SWISS_PLAYERS
from wuzi.store.db.database import Database

_WIDE = "\ufdfa"
_FORM: Json = {"name": _WIDE * most.MAX_NAME, "description": _WIDE * most.MAX_DESCRIPTION}


class Club:
    def __init__(self, stage: Stage, leader: Visitor, id: str) -> None:
        self.stage, self.leader, self.id = stage, leader, id

    @classmethod
    async def found(cls, stage: Stage, leader: Visitor) -> "Club":
        return cls(stage, leader, (await stage.call("POST /clubs", _FORM, by=leader)).json()["id"])

    async def do(self, action: str, body: Json | bytes | None = None, **options: Any) -> Any:
        """`action` is like "POST /close", and is the leader's unless `by` names somebody."""
        method, _, path = action.partition(" ")
        options.setdefault("by", self.leader)
        response = await self.stage.call(f"{method} /clubs/{{id}}{path}", body, id=self.id, **options)
        is_json = response.content and "json" in response.headers["content-type"]
        return response.json() if is_json else None


async def run_sql(stage: Stage, *statements: str) -> None:
    database = Database(stage.database_url)
    async with database.write() as connection:
        for statement in statements:
            await connection.exec_driver_sql(statement)
    await database.close()


def _numbers(count: int) -> str:
    return f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"


async def add_members(club: Club, prefix: str, count: int) -> None:
    """In SQL, since each registration hashes a password."""
    await run_sql(
        club.stage,
        f"""{_numbers(count)} INSERT INTO users (name, name_key, password_hash, guest, created_at)
            SELECT '{prefix}' || n, '{prefix}' || n, '', false, CURRENT_TIMESTAMP FROM numbers""",
        f"""INSERT INTO club_members (club_id, user_id)
            SELECT '{club.id}', id FROM users WHERE substr(name, 1, {len(prefix)}) = '{prefix}'""",
    )


@case()
async def worst_lists(stage: Stage) -> None:
    club, size = await Club.found(stage, await stage.user()), most.MAX_LIST_BYTES
    lists = {
        "of one short name in GBK, as the server's first": "张三".encode("gbk"),
        "of 128 KB in no clear encoding": (b"ab;" + b"\xe9\xf1" * 300 + b"\n") * (size // 604),
        "of 128 KB of blank rows and separators": b"\n" * (size // 2) + b",;\t\n" * (size // 8),
        "of 128 KB of accents, under three separators": (("\u0301" * 100).join(",;\t\n").encode()) * 200,
    }
    for name, data in lists.items():
        async with stage.measure(f"a class list {name}"):
            await club.do("POST /accounts/preview", data)


@case()
async def largest_class(stage: Stage) -> None:
    ada = await stage.user()
    club, names = await Club.found(stage, ada), [f"p{number}" for number in range(most.MAX_PUPILS)]
    rows = "".join(f"{name},{_WIDE * most.MAX_REAL_NAME}\n" for name in names)
    async with stage.measure("200 pupils made"):
        await club.do("POST /accounts", f"name,real name\n{rows}".encode())
    async with stage.measure("200 passwords reset"):
        await club.do("POST /passwords", {"names": names})
    # A history needs games to refer to, and any will do.
    await run_sql(
        stage,
        f"""{_numbers(300)} INSERT INTO games (id, rule, size, opening, fouls, rated, seat0_user_id,
                seat1_user_id, black_seat, started_at, ended_at, reason, moves)
            SELECT 'g' || n, 'freestyle', 15, 'free', 'refuse', false, first, last, 0, CURRENT_TIMESTAMP,
                CURRENT_TIMESTAMP, 'aborted', ''
            FROM numbers, (SELECT min(user_id) AS first, max(user_id) AS last FROM pupils) AS two""",
        """INSERT INTO rating_history (game_id, user_id, rule, at, rating, deviation, change)
           SELECT id, user_id, CASE length(id) WHEN 3 THEN 'renju' ELSE rule END, ended_at, 1500, 50, 0
           FROM games, pupils WHERE reason = 'aborted'""",
        """INSERT INTO ratings (user_id, rule, rating, deviation, volatility, wins, draws, losses, played_at)
           SELECT user_id, rule, 1500, 50, 0.06, 0, 0, 0, max(at)
           FROM rating_history GROUP BY user_id, rule""",
    )
    async with stage.measure("their table and its CSV, with 300 rated games each"):
        await club.do("GET /accounts")
        await club.do("GET /accounts.csv")
    async with stage.measure("their leaderboard and games"):
        await club.do("GET /leaderboards/{rule}", rule="renju", query={"limit": 200})
        await club.do("GET /games", query={"limit": 200})
    event = (await stage.call("POST /tournaments", {"name": "Open"}, by=ada)).json()["id"]
    await club.do("POST /tournaments/{tournament}/entries", tournament=event)
    async with stage.measure("all kept to the class, and so withdrawn from a tournament"):
        await club.do("PATCH", {"pupils_kept": True, "pupils_chat": False})
    async with stage.measure("one edited, released and deleted, and the class closed with the rest"):
        await club.do("PATCH /accounts/{name}", {"real_name": _WIDE * most.MAX_REAL_NAME}, name="p0")
        await club.do("POST /accounts/{name}/release", name="p0")
        await club.do("DELETE /accounts/{name}", name="p1")
        await club.do("POST /close", {"pupils": "delete"})


@case()
async def largest_club(stage: Stage) -> None:
    ada, bo = await stage.user(), await stage.user()
    for _ in range(200):
        club = await Club.found(stage, ada)
    await add_members(club, "m", MAX_SWISS_PLAYERS)
    event = (await stage.call("POST /tournaments", {"name": "Cup", "club": club.id}, by=ada)).json()["id"]
    async with stage.measure("512 members entered into a tournament"):
        await club.do("POST /tournaments/{tournament}/entries", tournament=event)
    await add_members(club, "n", most.MAX_MEMBERS - MAX_SWISS_PLAYERS - 2)
    async with stage.measure("the longest lists of clubs"):
        await stage.call("GET /clubs", query={"limit": 200, "search": _WIDE})
        await stage.call("GET /me/clubs", by=ada)
        await stage.call("GET /catalog/clubs")
    async with stage.measure("the page of a club of 1,000"):
        for path in "", "/members", "/online", "/tournaments":
            await club.do(f"GET {path}", query={"limit": 200})
    async with stage.measure("founded, joined, left, and a member promoted, removed and readmitted"):
        await Club.found(stage, bo)
        await stage.call("POST /clubs/find", await club.do("POST /code"), by=bo)
        await club.do("POST /join", await club.do("GET /code"), by=bo)
        await club.do("POST /leave", by=bo)
        await club.do("PUT /members/{name}", {"role": "leader"}, name="m1")
        await club.do("DELETE /members/{name}", name="m1")
        await club.do("GET /removed")
        await club.do("DELETE /removed/{name}", name="m1")
    async with stage.measure("its chat"):
        for _ in range(100):
            await ada.ask("watch_club", club=club.id)
            await ada.ask("club_chat", club=club.id, text=_WIDE * 300)
        await ada.ask("unwatch_club", club=club.id)
    async with stage.measure("edited, and closed"):
        await club.do("PATCH", {"entry": "open"})
        await club.do("POST /close")
        await asyncio.sleep(1)
