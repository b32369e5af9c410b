"""Leading and joining a club through the routes, as a client does."""

from tests.support.site import failure
from tests.support.tournament import users


class Club:
    """Requests are the leader's unless they name somebody."""

    def __init__(self, site, leader, id):
        self.site, self.leader, self.id = site, leader, id

    @classmethod
    async def found(cls, site, leader="teacher", **form):
        leader = (await users(site, leader))[0] if isinstance(leader, str) else leader
        response = await site.post("/clubs", {"name": "Class 3B"} | form, headers=leader.headers)
        assert response.status_code == 201, response.text
        return cls(site, leader, response.json()["id"])

    async def send(self, method, path="", body=None, by=None):
        """A `body` of bytes is a file."""
        body = {"content" if isinstance(body, bytes) else "json": body}
        url, headers = f"/api/v1/clubs/{self.id}{path}", (by or self.leader).headers
        return await self.site.http.request(method, url, headers=headers, **body)

    async def do(self, method, path="", body=None, by=None):
        response = await self.send(method, path, body, by)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def refused(self, method, path="", body=None, by=None):
        return failure(await self.send(method, path, body, by))

    async def names(self, path, by=None):
        return [item["name"] for item in (await self.do("GET", path, by=by))["items"]]

    async def admit(self, *names):
        """New users, who join by themselves."""
        code, members = await self.do("GET", "/code"), await users(self.site, *names)
        for member in members:
            await self.do("POST", "/join", code, by=member)
        return members

    async def enroll(self, text):
        """New pupils, signed in and connected."""
        slips = (await self.do("POST", "/accounts", text.encode()))["items"]
        return [await sign_in(self.site, slip) for slip in slips]


async def sign_in(site, slip):
    response = await site.post("/login", {"name": slip["name"], "password": slip["password"]})
    assert response.status_code == 200, response.text
    player = await site.connect(response.json())
    player.password = slip["password"]
    return player
