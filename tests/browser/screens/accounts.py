from tests.support.scene import new_name
from tests.support.sweep import screen


@screen("/user/:name", sends={"Challenge", "Follow", "Block", "dialog: Send report"})
async def profile(scene):
    await scene.me()
    return f"/user/{(await scene.stranger(new_name())).name}"


@screen("/settings", sends={"Change password", "Create bot", "New token", "Save", "Sign out"})
async def account_settings(scene):
    await scene.me(new_name())
    await scene.page.request.post("/api/v1/me/bots", data={"name": new_name()})
    return "/settings"


@screen("/signin", sends={"Sign in"})
async def signing_in(scene):
    await scene.me()
    return "/signin"


@screen("/register", sends={"Register"})
async def registering(scene):
    await scene.me()
    return "/register"


@screen("/leaderboard/:rule?", sends=set())
async def leaderboard(scene):
    await scene.me()
    return "/leaderboard"
