from tests.support.sweep import PHONE, screen


# A wide screen also shows the explorer, which sends nothing, and whose buttons change with each set-up.
@screen("/analysis", sends={"dialog: Play the computer", "Review"}, device=PHONE)
async def analysis(scene):
    match = await scene.match(await scene.me(), await scene.stranger(), "h8 a1 i8 a2")
    await match.white.ok("resign", game=match.id)
    return f"/analysis?game={match.id}"
