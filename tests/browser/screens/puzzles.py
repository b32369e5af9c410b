from tests.support.puzzles import short
from tests.support.sweep import screen
from wuzi.puzzles.terms import Goal


@screen("/puzzles/:id?", sends={"Hint", "Show solution"}, skips={"Share"})
async def solving(scene):
    await scene.me()
    return f"/puzzles/{short(Goal.FOURS).id}"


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
