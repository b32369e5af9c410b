"""A few days at a small club, in which everything that a database can hold happens once."""

import asyncio
import sys

from tests.promises.make.table import Table
from tests.promises.reopening import connect
from tests.support.site import Site
from wuzi.engine.review import METHOD
from wuzi.rules import Opening, Rule

_MEMBERS = "ada", "bo", "五子王", "Zoë", "muted", "banned", "leaver", "misspelt"
# Black's last stone is a double three.
_DOUBLE_THREE = "g8 a1 i8 a3 h7 a5 h9 a7 h8"
_ONE_POINT_LEFT = {
    "black": ["e5", "c5", "b4", "d4", "a3", "c3", "e3", "a2", "b2", "c2", "d2"],
    "white": ["a5", "b5", "d5", "a4", "c4", "e4", "b3", "d3", "e2", "a1", "b1", "c1", "d1"],
}
_ENGINE = """
import sys
moves = (f"{x},0" for x in range(15))
for line in sys.stdin:
    word = line.split()[0] if line.split() else ""
    if word in ("START", "RESTART"):
        moves = (f"{x},0" for x in range(15))
        print("OK", flush=True)
    elif word in ("BEGIN", "TURN", "DONE"):
        print(next(moves), flush=True)
    elif word == "END":
        break
"""


async def fill(scratch):
    club, engine = Club(scratch / "club.db"), scratch / "pbrain-Edge"
    engine.write_text(f"#!{sys.executable}{_ENGINE}")
    engine.chmod(0o755)
    await club.site.start(computer=True, computer_workers=1, engines=[str(engine)], rate_limits=False)
    for part in _users, _openings, _endings, _rated_games, _solo_games, _computer_games, _operator:
        await part(club)
    await club.site.restart(after=90_000, rate_limits=False)
    for name in club.players:
        await club.connect(name)
    for part in _unfinished_games, _seeks:
        await part(club)
    await club.site.stop()
    return club


class Club:
    def __init__(self, file):
        self.file = file
        self.site = Site(f"sqlite:///{file}")
        self.tokens, self.passwords, self.players = {}, {}, {}
        self.games, self.seeks = {}, {}
        self.guest = None

    def description(self):
        return {
            "stopped_at": self.site.time.now(),
            "review_method": METHOD,
            "tokens": self.tokens,
            "passwords": self.passwords,
            "games": {label: table.id for label, table in self.games.items()},
            "seeks": self.seeks,
        }

    async def connect(self, name):
        self.players[name] = await connect(self.site, name, self.tokens[name])

    async def admit(self, name, response):
        self.tokens[name] = response.raise_for_status().json()["token"]
        await self.connect(name)

    async def call(self, name, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[name]}"}
        response = await self.site.http.request(method, f"/api/v1{path}", json=body, headers=headers)
        self.site.http.cookies.clear()
        await self.site.time.advance(10)
        return response.raise_for_status()

    async def send(self, name, type, **fields):
        await self.site.time.advance(130)
        return await self.players[name].ok(type, **fields)

    def table(self, label, id):
        self.games[label] = Table(self.site, self.send, id)
        return self.games[label]

    async def game(self, label, first="ada", second="bo", **settings):
        """`second` is a user's name, or the opponent of a seek that needs no answer."""
        opponent = {"kind": "user", "name": second} if isinstance(second, str) else second
        seat = None if settings.get("rated") else 0
        id = (await self.send(first, "seek", opponent=opponent, seat=seat, settings=settings))["seek"]
        if isinstance(second, str):
            await self.send(second, "accept", seek=id)
        return self.table(label, id)


async def _users(club):
    for name in _MEMBERS:
        club.passwords[name] = f"{name}'s pässword 密码"
        await club.admit(
            name, await club.site.post("/users", {"name": name, "password": club.passwords[name]})
        )
    response = await club.site.post("/guests")
    club.guest = response.json()["user"]["name"]
    await club.admit(club.guest, response)

    response = await club.site.post("/guests")
    convert = response.json()["user"]["name"]
    await club.admit(convert, response)
    await (await club.game("by a guest who then registered", convert, club.guest)).finish()
    await club.site.leave(club.players.pop(convert))
    club.passwords["convert"] = "was a guest once"
    credentials = {"name": "convert", "password": club.passwords["convert"]}
    await club.admit("convert", await club.call(convert, "POST", "/users", credentials))

    await club.admit("adabot", await club.call("ada", "POST", "/me/bots", {"name": "adabot"}))
    await club.call("ada", "POST", "/me/bots/adabot/tokens")
    await club.call("Zoë", "PUT", "/me/blocks/muted")
    await club.call("Zoë", "PUT", "/me/blocks/banned")


async def _openings(club):
    for number, opening in enumerate(Opening):
        rule = "renju" if number > 5 else list(Rule)[number % len(Rule)]
        await (await club.game(f"opening {opening}", rule=rule, opening=opening)).finish(number % 2)
    for opening, action in ("swap2", "move"), ("taraguchi10", "propose"):
        table = await club.game(f"opening {opening}, the other way", rule="renju", opening=opening)
        await (await table.open(rather=action)).by(1, "resign")


async def _endings(club):
    site = club.site
    await (await club.game("a foul that loses", rule="renju", fouls="lose")).play(_DOUBLE_THREE)
    table = await (await club.game("a claimed foul", rule="renju_both", fouls="claim")).play("o15")
    await table.act("claim_foul")
    await (await table.play(f"o1 {_DOUBLE_THREE}")).act("claim_foul")
    await (await club.game("passes", rule="renju")).play("h8 h9 j10 pass g7 pass pass")
    await (await club.game("a full board", size=5, setup=_ONE_POINT_LEFT)).play("e1")
    two_left = _ONE_POINT_LEFT | {"black": _ONE_POINT_LEFT["black"][1:]}
    await (await club.game("no five possible", size=5, setup=two_left)).play("e1")
    await (await club.game("aborted")).by(1, "abort")

    table = await (await club.game("offers and chat", "五子王", "Zoë", size=22)).play("v22 i9 k11")
    await table.by(1, "offer", kind="draw")
    await table.by(0, "answer", kind="draw", accept=False)
    await table.by(0, "offer", kind="undo")
    await table.by(1, "answer", kind="undo", accept=True)
    for name, text in (
        ("五子王", "好棋！"),
        ("Zoë", 'it\'s <b>100%</b> "luck"; -- 🙂'),
        ("muted", "a"),
        ("bo", "b"),
    ):
        await club.send(name, "watch_chat", game=table.id)
        await club.send(name, "chat", game=table.id, text=text)
    await table.by(0, "offer", kind="draw")
    await table.by(1, "answer", kind="draw", accept=True)
    await table.by(0, "offer", kind="rematch")
    await table.by(1, "answer", kind="rematch", accept=True)
    rematch = club.table("a rematch", (await table.view())["rematch"])
    await (await rematch.play("h8 i9")).by(0, "resign")

    await (await club.game("a timeout", clock={"initial": 3, "increment": 1})).play("h8 i9")
    await site.time.advance(6000)
    fast = {"clock": {"initial": 120, "increment": 2}}
    await (await club.game("left", "ada", "convert", **fast)).play("h8 i9")
    await (await club.game("abandoned", "Zoë", "convert", **fast)).play("h8 i9")
    await site.leave(club.players["convert"])
    await site.time.advance(5000)
    await club.connect("convert")
    await site.time.advance(1000)
    for name in "convert", "Zoë":
        await site.leave(club.players[name])
    await site.time.advance(40_000)
    for name in "convert", "Zoë":
        await club.connect(name)


async def _rated_games(club):
    for number, rule in enumerate(Rule):
        await (await club.game(f"rated {rule}", "ada", "五子王", rule=rule, rated=True)).finish(number % 2)
    for name in "bo", "adabot", "banned", "leaver", "misspelt":
        table = await club.game(f"rated against {name}", "五子王", name, rated=True)
        await (await table.play("h8 i9")).by(0, "resign")
    for number in range(4):  # enough to look suspicious even with one of them voided
        table = await (await club.game(f"thrown {number + 1}", "muted", "bo", rated=True)).play("h8 i9")
        await club.send("muted", "resign", game=table.id)
    table = await (await club.game("a rated draw", rated=True)).play("h8 i9")
    for seat in 0, 1:
        await table.by(seat, "offer", kind="draw")


async def _solo_games(club):
    table = await (await club.game("on one device", club.guest, {"kind": "self"}, clock=None)).play(
        "h8 i9 j10"
    )
    await table.by(0, "offer", kind="undo", seat=0)
    if (await table.view())["offers"]:
        await table.by(1, "answer", kind="undo", accept=True, seat=1)
    await table.act("redo")
    await table.finish()


async def _computer_games(club):
    async def my_turn(table):
        while (game := await table.view())["next"] and game["next"]["seat"] == 1:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return table

    level = {"kind": "computer", "level": 3}
    table = await my_turn(await (await club.game("against a level", "ada", level, clock=None)).play("h8"))
    await table.act("change_sides")
    await (await my_turn(table)).by(0, "resign")
    engine = {"kind": "computer", "engine": "Edge"}
    table = await my_turn(await (await club.game("against an engine", "bo", engine)).play("h8"))
    await table.by(0, "resign")

    await club.send("ada", "review", game=club.games["opening free"].id)
    await club.players["ada"].until("review")

    four = {"black": ["a1", "b1", "c1", "d1"], "white": ["h8", "h9", "j10"]}
    await club.game("unfinished: one move from beating the computer", "bo", level, setup=four)
    table = await club.game("unfinished: the computer is to move", "ada", level, clock=None)
    await my_turn(await table.play("h8"))
    await (await club.game("unfinished: through two restarts", "Zoë", "五子王", rated=True)).play("h8 i9 j10")


async def _operator(club):
    aborted = await (await club.game("aborted by the operator")).play("h8 i9")
    await club.call("leaver", "POST", "/me/delete", {"password": club.passwords["leaver"]})
    await club.site.sql(f"""
        UPDATE users SET banned = true WHERE name = 'banned';
        UPDATE users SET muted = true WHERE name = 'muted';
        INSERT INTO commands (command, target, argument) VALUES ('rename', 'misspelt', 'renamed');
        INSERT INTO commands (command, target) VALUES ('abort', '{aborted.id}');
        INSERT INTO announcements (text) VALUES ('Club night is on Saturday. 周六见！')""")
    await club.site.time.advance(2000)
    for by_name in club.tokens, club.passwords:
        by_name["renamed"] = by_name.pop("misspelt")
    for name in "leaver", "banned", "misspelt":
        del club.players[name]
    void = "admin", "void", club.games["thrown 2"].id, "--database-url", club.site.database_url
    assert await (await asyncio.create_subprocess_exec(sys.executable, "-m", "wuzi", *void)).wait() == 0


async def _unfinished_games(club):
    # The computer is off now, so it cannot answer this before the server stops.
    table = club.games["unfinished: the computer is to move"]
    await table.play("a1")

    await club.game("unfinished: no move yet", club.guest, "bo", rule="standard")
    await (await club.game("unfinished: untimed", "convert", "adabot", clock=None, size=19)).play(
        "k10 l11 s19"
    )
    table = await (await club.game("unfinished: open offers", rated=True, rule="renju")).play("h8 h9 j10")
    await table.by(0, "offer", kind="undo")
    await table.by(1, "offer", kind="draw")
    setup = {"black": ["h8"], "white": ["h9", "k7"], "first": "white", "moves": ["g7", "j10"]}
    await (await club.game("unfinished: from a position", setup=setup)).play("m9")
    await (await club.game("unfinished: a foul to claim", rule="renju", fouls="claim")).play(_DOUBLE_THREE)
    await (await club.game("unfinished: on one device", "Zoë", {"kind": "self"}, clock=None)).play("h8")
    stops = {
        "pro": None,
        "swap2": "choose_color",
        "yamaguchi": "declare",
        "soosorv8": "propose",
        "rif": "select",
        "taraguchi10": "choose_color",
    }
    for opening, until in stops.items():
        table = await club.game(
            f"unfinished: opening {opening}", "五子王", "bo", rule="renju", opening=opening
        )
        await (table.open(until=until) if until else table.play("h8"))


async def _seeks(club):
    seeks = {
        "link": ("ada", {"opponent": {"kind": "link"}, "seat": 1, "settings": {"clock": None, "size": 13}}),
        "challenge": ("Zoë", {"opponent": {"kind": "user", "name": "bo"}, "seat": 0}),
        "public": (
            "convert",
            {"bots": True, "seat": 0, "settings": {"rule": "renju", "opening": "soosorv8"}},
        ),
    }
    for label, (name, request) in seeks.items():
        club.seeks[label] = (await club.send(name, "seek", **request))["seek"]
    await club.games["opening swap"].by(0, "offer", kind="rematch")
