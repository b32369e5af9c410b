"""A club for a browser to show, set up through the API."""

from tests.support.scene import new_name


class StagedClub:
    """Requests are the leader's unless they name somebody."""

    def __init__(self, scene, leader):
        self.scene, self.leader, self.path = scene, leader, "/clubs"

    @classmethod
    async def found(cls, scene, leader=None, **form):
        club = cls(scene, leader or await scene.stranger(new_name()))
        club.id = (await club.do("POST", "", {"name": "Riverside"} | form))["id"]
        club.path += f"/{club.id}"
        return club

    async def do(self, method, path="", body=None, by=None):
        return await self.scene.call(by or self.leader, method, self.path + path, body)

    async def join(self, player):
        is_open = (await self.do("GET"))["entry"] == "open"
        await self.do("POST", "/join", {} if is_open else await self.do("GET", "/code"), player)

    async def add_pupils(self, *real_names):
        """Gives their slips."""
        rows = ["name,real name", *(f"{new_name()},{real_name}" for real_name in real_names)]
        return (await self.do("POST", "/accounts", "\n".join(rows).encode()))["items"]
