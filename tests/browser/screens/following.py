from tests.support.scene import new_name
from tests.support.sweep import screen


@screen("/following", sends={"Challenge Followed", "Unfollow Followed"})
async def following(scene):
    me = await scene.me(new_name())
    # The buttons are named after the player, so every set-up follows the same one.
    if not (await scene.page.request.get("/api/v1/users/Followed")).ok:
        await scene.stranger("Followed")
    await scene.call(me, "PUT", "/me/following/Followed")
    return "/following"
