"""Making and editing a study through the routes, as a client does. Paths are written like "h8 h9"."""

from tests.support.sets import Resource


class Study(Resource):
    @classmethod
    async def make(cls, site, owner, name="Openings", **sharing):
        made = await Resource(site, owner, "/studies").do("POST", body={"name": name})
        study = cls(site, owner, f"/studies/{made['id']}")
        if sharing:
            await study.do("PATCH", body=sharing)
        return study

    async def chapter(self, moves="", by=None, **form):
        form.setdefault("position", {"setup": {"moves": moves.split()}})
        made = await self.do("POST", "/chapters", form, by)
        return Chapter(self.site, self.owner, f"{self.path}/chapters/{made['id']}")


class Chapter(Resource):
    async def view(self, path="", by=None, **fields):
        return await self.do("POST", "/view", {"path": path.split(), **fields}, by)

    async def try_edit(self, op, path="", by=None, **fields):
        return await self.send("POST", "/edits", {"op": op, "path": path.split(), **fields}, by)

    async def edit(self, op, path="", by=None, **fields):
        """Undo, redo and delete are made on the present version, unless they name one."""
        if op in ("undo", "redo", "delete") and "version" not in fields:
            fields["version"] = (await self.view())["version"]
        response = await self.try_edit(op, path, by, **fields)
        assert response.is_success, response.text
        return response.json()

    async def play(self, moves, by=None):
        return await self.edit("play", by=by, moves=moves.split())

    async def comment(self, path, text, was="", **fields):
        return await self.edit("comment", path, text=text, was=was, **fields)


def steps(moves):
    return " ".join(move["step"] for move in moves).strip()
