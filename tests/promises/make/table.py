"""Playing a game through the socket, from a script or by simple habits."""

from itertools import cycle

from wuzi.rules import Board, Point, distinct_points

# Opening stones go on the first of these that is allowed. No three of one color are in a line.
_OPENING = "h8", "h9", "j10", "g7", "k7", "f10", "m9", "l5", "d6"
_ROW = "a1", "b1", "c1", "d1", "e1"
_SCATTERED = "a15", "c15", "e15", "g15", "i15", "k15"


class Table:
    """`send(name, type, **fields)` makes a request as that user and gives its `ok`."""

    def __init__(self, site, send, id):
        self.id = id
        self._site = site
        self._send = send
        self._colors = cycle(["black", "white"])

    async def view(self):
        return await self._site.get(f"/games/{self.id}")

    async def by(self, seat, type, /, **fields):
        name = (await self.view())["players"][seat]["name"]
        return await self._send(name, type, game=self.id, **fields)

    async def act(self, type, **fields):
        game = await self.view()
        await self.by(game["next"]["seat"], type, version=game["version"], **fields)

    async def play(self, moves):
        for point in moves.split():
            await (self.act("pass") if point == "pass" else self.act("move", point=point))
        return self

    async def open(self, *, until=None, rather=None):
        """Play the opening, or stop where it asks for `until`. At a fork, take the action `rather`."""
        while (game := await self.view())["in_opening"] and until not in game["next"]["actions"]:
            turn = game["next"]
            action = rather if rather in turn["actions"] else turn["actions"][0]
            if action == "move":
                allowed = (point for point in _OPENING if point in (turn["zone"] or _OPENING))
                await self.act("move", point=next(point for point in allowed if point not in game["moves"]))
            elif action == "choose_color":
                await self.act(action, color=next(self._colors))
            elif action == "declare":
                await self.act(action, count=3)
            elif action == "propose":
                await self.act(action, points=_proposals(game)[: turn["count"]])
            else:
                await self.act(action, point=game["proposals"][-1])
        return self

    async def finish(self, winner=0):
        """Play on until the seat `winner` has five along the bottom edge."""
        await self.open()
        while (game := await self.view())["result"] is None:
            points = _ROW if game["next"]["seat"] == winner else _SCATTERED
            taken = [stone["point"] for stone in game["stones"]]
            await self.act("move", point=next(point for point in points if point not in taken))
        return self


def _proposals(game):
    board = Board.of(
        15, black=map(Point.parse, game["moves"][::2]), white=map(Point.parse, game["moves"][1::2])
    )
    return [str(point) for point in distinct_points(board, [Point(x, 3) for x in range(15)])]
