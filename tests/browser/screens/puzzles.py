from tests.support.sweep import screen


@screen("/puzzles/:id?", sends={"Hint", "Show solution"})
async def solving(scene):
    puzzle = await scene.call(await scene.me(), "GET", "/puzzles/next?goal=fours&difficulty=-600")
    return f"/puzzles/{puzzle['id']}"


@screen("/puzzles/mistakes", sends=set())
async def mistakes(scene):
    await scene.me()
    return "/puzzles/mistakes"


@screen("/puzzles/strengths", sends=set())
async def strengths(scene):
    await scene.me()
    return "/puzzles/strengths"


@screen("/learn/:topic/:name", sends={"Hint"}, skips={"Share", "Show solution"})
async def playing_a_lesson(scene):
    await scene.me()
    return "/learn/shapes/openThree-1"
