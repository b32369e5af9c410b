"""A tournament for a browser to show, set up through the API."""

from tests.support.scene import new_name


class StagedEvent:
    """Requests are the director's unless they name somebody."""

    def __init__(self, scene, director):
        self.scene, self.director = scene, director
        self.path, self.players = "/tournaments", {}

    @classmethod
    async def create(cls, scene, *players, director=None, **form):
        event = cls(scene, director or await scene.stranger(new_name()))
        event.path += "/" + (await event.do("POST", "", {"name": "Spring Open", "rounds": 3} | form))["id"]
        for player in players:
            await event.join(player)
        return event

    async def do(self, method, path="", body=None, by=None):
        return await self.scene.call(by or self.director, method, self.path + path, body)

    async def join(self, player, **body):
        self.players[player.name] = player
        await self.do("POST", "/join", body, player)

    async def fix(self, round, *boards):
        """Each board is two players in seat order, or one and None."""
        named = [{"players": [player and player.name for player in board]} for board in boards]
        await self.do("PUT", "/pairing", {"round": round, "boards": named})

    async def start(self):
        return (await self.do("POST", "/start", {}))["boards"]

    async def boards(self):
        return (await self.do("GET"))["boards"]

    async def play(self, board, moves):
        version = (await self.players[board["players"][0]].ok("watch", game=board["game"]))["game"]["version"]
        for ply, point in enumerate(moves.split()):
            mover = self.players[board["players"][ply % 2]]
            version = (await mover.ok("move", game=board["game"], version=version, point=point))["version"]

    async def set_result(self, round, board, *scores):
        await self.do("PUT", f"/rounds/{round}/boards/{board}", {"scores": scores})
