"""People in every role, and the clubs and tournaments that the table of rights tries them on."""

import json
import re
from itertools import count

from websockets import InvalidStatus

from tests.support.moderator import call
from tests.support.player import Player
from tests.support.tournament import Event, users
from wuzi.puzzles import lessons, stock

ROLES = "stranger", "guest", "member", "pupil", "rival", "leader", "director", "moderator", "banned"
_BLANK = re.compile(r"{(\w+)}")


class World:
    """A blank such as `{club}` is filled by the method of that name, once, until `forget` is called.

    The member and the pupil are in the leader's class, and the rival leads another club and directs another
    tournament. The director is in no club. The banned user is a moderator too, so that only the ban can be
    what refuses them.
    """

    def __init__(self, site):
        self.site, self.people, self._made, self._numbers = site, {}, {}, count()

    async def populate(self):
        names = "member", "rival", "leader", "director", "moderator", "banned", "ada", "bo", "cy"
        self.people = dict(zip(names, await users(self.site, *names), strict=True))
        self.people["guest"] = await self.site.guest()
        await self.site.sql("UPDATE users SET role = 'moderator' WHERE name IN ('moderator', 'banned')")
        await self.site.sql("UPDATE users SET banned = true WHERE name = 'banned'")
        await self._do("rival", "POST", "/clubs", {"name": "Rivals"})
        await Event.create(self.site, director=self.people["rival"])

    async def fill(self, text):
        for name in _BLANK.findall(text):
            text = text.replace(f"{{{name}}}", str(await self._thing(name)))
        return text

    def forget(self, used):
        """After a request that has changed something, and that `used` these blanks."""
        if self._made.keys() & _BLANK.findall(used):
            self._made.clear()

    async def person(self, role):
        if role == "pupil" and (role not in self.people or "club" in self._made):
            await self._thing("signed_in_pupil")
        return self.people.get(role)

    async def over_http(self, player, method, path, content):
        headers = {"Content-Type": "application/json"} | (player.headers if player else {})
        response = await self.site.http.request(method, f"/api/v1{path}", content=content, headers=headers)
        return str(response.status_code)

    async def over_socket(self, player, type, content):
        """The status with which a socket is refused, or else `ok` or the error's code."""
        if player is None or player.name == "banned":
            nobody = {"token": "none", "user": {"id": 0, "name": ""}}
            try:
                player = await Player.connect(self.site.url, player.session if player else nobody)
            except InvalidStatus as refusal:
                return str(refusal.response.status_code)
        return (await player.request(type, **json.loads(content))).get("code", "ok")

    async def _thing(self, name):
        if name in self.people and name != "pupil":
            return name
        if name not in self._made:
            self._made[name] = await getattr(self, f"_{name}")()
        return self._made[name]

    async def _do(self, role, method, path, body=None):
        response = await call(self.site, self.people[role], method, await self.fill(path), body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def _item(self):
        return "news-none"

    async def _one(self):
        return 1

    async def _rule(self):
        return "renju"

    async def _stock_puzzle(self):
        return next(iter(stock.load()))

    async def _lesson(self):
        return next(iter(lessons.load()))

    async def _ada_id(self):
        return self.people["ada"].id

    async def _new_name(self):
        return f"child{next(self._numbers)}"

    async def _club(self, entry="code"):
        club = (await self._do("leader", "POST", "/clubs", {"name": "Class 3", "entry": entry}))["id"]
        code = await self._do("leader", "GET", f"/clubs/{club}/code")
        for name in "member", "ada":
            await self._do(name, "POST", f"/clubs/{club}/join", code)
        return club

    async def _open_club(self):
        return await self._club("open")

    async def _club_code(self):
        return (await self._do("leader", "GET", "/clubs/{club}/code"))["code"]

    async def _slip(self):
        path, file = await self.fill("/api/v1/clubs/{club}/accounts"), f"name\n{await self._new_name()}"
        made = await self.site.http.post(path, content=file, headers=self.people["leader"].headers)
        return made.json()["items"][0]

    async def _pupil(self):
        return (await self._thing("slip"))["name"]

    async def _signed_in_pupil(self):
        self.people["pupil"] = await self.site.connect(
            (await self.site.post("/login", await self._thing("slip"))).json()
        )

    async def _removed(self):
        await self._do("leader", "DELETE", "/clubs/{club}/members/ada")
        return "ada"

    async def _set(self):
        made = (await self._do("leader", "POST", "/puzzle-sets", {"title": "Fours"}))["id"]
        await self._do("leader", "POST", f"/puzzle-sets/{made}/stock", {"count": 1})
        return made

    async def _study(self):
        """The member's. It is shared with the class, whose leader may edit it."""
        made = (await self._do("member", "POST", "/studies", {"name": "Openings"}))["id"]
        sharing = {"sharing": "club", "club": await self._thing("club"), "editors": "leaders"}
        await self._do("member", "PATCH", f"/studies/{made}", sharing)
        return made

    async def _chapter(self):
        return (await self._do("member", "POST", "/studies/{study}/chapters", {}))["id"]

    async def _entry(self):
        return (await self._do("leader", "GET", "/puzzle-sets/{set}/entries"))["items"][0]["id"]

    async def _finished_puzzle(self):
        daily = (await self.site.get("/puzzles/daily"))["id"]
        await self._do("leader", "POST", f"/puzzles/{daily}/solution", {})
        return daily

    async def _tomorrow(self):
        return self.site.time.now() + 86_400_000

    async def _homework(self):
        form = {"set": await self._thing("set"), "due": await self._tomorrow()}
        return (await self._do("leader", "POST", "/clubs/{club}/homework", form))["id"]

    async def _club_event(self):
        return (
            await Event.create(self.site, director=self.people["leader"], club=await self._thing("club"))
        ).id

    async def _event(self):
        """It is played on real boards, so it starts no games. The member is an entrant."""
        event = await Event.create(self.site, director=self.people["director"], rounds=2, over_the_board=True)
        await event.do("POST", "/players", {"names": ["member", "ada", "bo"]})
        return event.id

    async def _running(self):
        await self._do("director", "POST", "/tournaments/{event}/start", {})
        return self._made.pop("event")

    async def _game(self):
        return (await self.people["cy"].ok("seek", opponent={"kind": "self"}, settings={"clock": None}))[
            "seek"
        ]

    async def _report(self):
        await self._do("cy", "POST", "/reports", {"kind": "name", "name": "bo", "reason": "abuse"})
        return (await self._do("moderator", "GET", "/moderation/reports"))["items"][0]["id"]
