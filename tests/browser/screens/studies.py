from tests.support.sweep import screen


async def _study(scene):
    me = await scene.me()
    study = (await scene.call(me, "POST", "/studies", {"name": "Kagetsu"}))["id"]
    position = {"rule": "renju", "setup": {"moves": ["h8", "h9", "i9"]}}
    chapter = await scene.call(me, "POST", f"/studies/{study}/chapters", {"name": "I", "position": position})
    return f"/studies/{study}?chapter={chapter['id']}&moves=h8h9"


@screen("/studies", sends={"dialog: Create", "dialog: Open as a study"})
async def studies(scene):
    await scene.me()
    return "/studies"


@screen("/studies/:id", sends={"Delete", "dialog: Save"}, skips={"Practice"})
async def study(scene):
    return await _study(scene)
