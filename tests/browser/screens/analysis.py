from tests.support.sweep import screen


@screen("/analysis", sends={"dialog: Play the computer", "Review"})
async def analysis(scene):
    match = await scene.match(await scene.me(), await scene.stranger(), "h8 a1 i8 a2")
    await match.white.ok("resign", game=match.id)
    return f"/analysis?game={match.id}"
