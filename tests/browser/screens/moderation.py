from tests.support.scene import new_name
from tests.support.sweep import PHONE, screen
from tests.support.trouble import moderator, report_a_line, send

PAGE = "/moderation/:part?/:name?"
# These ask once more, deeper than the sweep goes. test_moderation.py presses one twice.
GRAVE = {"Ban", "Rename", "Reset the password"}


@screen(PAGE, sends={"dialog: Dismiss", "dialog: Mute"}, skips={"Warn", *GRAVE})
async def queue(scene):
    scene.server.sql("DELETE FROM reports")  # those of earlier scenes
    await moderator(scene)
    reporter, author = await scene.stranger(), await scene.stranger()
    await report_a_line(scene, reporter, author, await scene.match(reporter, author))
    return "/moderation"


@screen(PAGE, sends={"dialog: Warn", "dialog: Lift the mute"}, skips={"Mute", "Undo", *GRAVE}, device=PHONE)
async def conduct(scene):
    me, user = await moderator(scene), await scene.stranger(new_name())
    await send(scene, me, "/moderation/acts", act="mute", user=user.id)
    return f"/moderation/users/{user.name}"


@screen("/leaderboard/:rule?", sends={"I understand"})
async def warned(scene):
    me = await scene.me()
    await send(scene, await moderator(scene, scene.stranger), "/moderation/acts", act="warn", user=me.id)
    return "/leaderboard"
