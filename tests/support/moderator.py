"""Reporting and moderating through the routes, as a client does."""

from tests.support.site import failure


async def call(site, player, method, path, body=None):
    response = await site.http.request(method, f"/api/v1{path}", json=body, headers=player.headers)
    site.http.cookies.clear()
    return response


async def bot_of(site, owner, name):
    token = (await call(site, owner, "POST", "/me/bots", {"name": name})).json()["token"]
    me = await site.http.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    return await site.connect({"token": token, "user": me.json()["user"]})


async def report(site, player, kind, **fields):
    return await call(site, player, "POST", "/reports", {"kind": kind, "reason": "abuse"} | fields)


async def notices(site, player):
    """The kind and the reason of each notice that waits."""
    found = (await call(site, player, "GET", "/me/notices")).json()
    return [(notice["kind"], notice["reason"]) for notice in found["items"]]


async def say(player, game, text):
    """Gives the line's id."""
    await player.ok("watch_chat", game=game)
    await player.ok("chat", game=game, text=text)
    return (await player.pushed("chat"))[-1]["line"]["id"]


async def skip(site, milliseconds):
    """Pass time, and run each timer that has come due only once."""
    site.time.jump(milliseconds)
    await site.time.advance(0)


async def clean_up(site, days):
    """Start the server again that much later, and let it clean up."""
    await site.restart(after=days * 86_400_000)
    await skip(site, 60_000)


class Moderator:
    def __init__(self, site, player):
        self.site, self.player = site, player

    @classmethod
    async def appoint(cls, site, name="mia"):
        player = await site.user(name)
        await site.sql(f"UPDATE users SET role = 'moderator' WHERE name = '{name}'")
        return cls(site, player)

    async def get(self, path):
        response = await call(self.site, self.player, "GET", f"/moderation{path}")
        assert response.status_code == 200, response.text
        return response.json()

    async def send(self, act, **fields):
        return await call(self.site, self.player, "POST", "/moderation/acts", {"act": act} | fields)

    async def do(self, act, **fields):
        response = await self.send(act, **fields)
        assert response.status_code == 200, response.text
        await self.site.time.advance(0)
        return response.json()

    async def refused(self, act, **fields):
        """Gives the status and the code, and checks that nothing was audited."""
        before = await self.site.sql("SELECT count(*) AS entries FROM audit")
        response = await self.send(act, **fields)
        assert await self.site.sql("SELECT count(*) AS entries FROM audit") == before
        return failure(response)

    async def queue(self, status="open"):
        return (await self.get(f"/reports?status={status}"))["items"]

    async def audit(self, *fields):
        """Oldest first, without appointments."""
        entries = (await self.get("/audit"))["items"][::-1]
        return [tuple(entry[name] for name in fields) for entry in entries if entry["act"] != "role"]
