"""Making a set of puzzles and solving it through the routes, as a client does."""

from tests.support.site import failure

# Black has an open three on that row, so g (or k) and then the free end wins.
ROWS = range(5, 9)


def open_three(row=8):
    black, white = [f"{column}{row}" for column in "hij"], ["a1", "c1", "o2"]
    return {"rule": "freestyle", "size": 15, "setup": {"black": black, "white": white}}


def sgf_point(point):
    return f"[{point[0]}{chr(ord('a') + 15 - int(point[1:]))}]"


def sgf_stones(black, white):
    """From points with spaces between, on a board of 15."""
    return "".join(
        name + "".join(map(sgf_point, own.split())) for name, own in (("AB", black), ("AW", white)) if own
    )


def sgf_of_open_threes(rows=ROWS):
    return "".join(
        f"(;SZ[15]GN[Row {n}]PL[B]{sgf_stones(f'h{n} i{n} j{n}', 'a1 c1 o2')})" for n in rows
    ).encode()


class Resource:
    """Something at a path. Requests are its owner's unless they name somebody. Bytes are a file."""

    def __init__(self, site, owner, path):
        self.site, self.owner, self.path, self.id = site, owner, path, path.rpartition("/")[2]

    async def send(self, method, path="", body=None, by=None):
        body = {"content" if isinstance(body, bytes) else "json": body}
        headers = (by or self.owner).headers
        return await self.site.http.request(method, f"/api/v1{self.path}{path}", headers=headers, **body)

    async def do(self, method, path="", body=None, by=None):
        response = await self.send(method, path, body, by)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def refused(self, method, path="", body=None, by=None):
        return failure(await self.send(method, path, body, by))

    async def puzzles(self, by=None):
        return [item["puzzle"] for item in (await self.do("GET", by=by))["puzzles"]]


class PuzzleSet(Resource):
    @classmethod
    async def make(cls, site, maker, rows=(), **form):
        """With an open three on each of the `rows`."""
        response = await site.post("/puzzle-sets", {"title": "Fours"} | form, headers=maker.headers)
        assert response.status_code == 201, response.text
        made = cls(site, maker, f"/puzzle-sets/{response.json()['id']}")
        if rows:
            await made.do("POST", "/file", sgf_of_open_threes(rows))
            await made.entries()
        return made

    async def entries(self):
        """Once they have all been checked."""
        await self.site.time.advance(0)
        return (await self.do("GET", "/entries"))["items"]


async def solve(site, player, puzzle, failures=0):
    """An `open_three`, after that many wrong first moves."""
    attempts, row = (
        Resource(site, player, f"/puzzles/{puzzle['id']}/attempts"),
        puzzle["position"]["setup"]["black"][0][1:],
    )
    for column in "bcd"[:failures]:
        assert (await attempts.do("POST", "", {"moves": [f"{column}13"]}))["status"] == "failed"
    reply = (await attempts.do("POST", "", {"moves": [f"g{row}"]}))["reply"]
    five = f"k{row}" if reply == f"f{row}" else f"f{row}"
    assert (await attempts.do("POST", "", {"moves": [f"g{row}", reply, five]}))["status"] == "solved"
