from tests.support.scene import new_name
from tests.support.sweep import PHONE, screen
from tests.support.trouble import moderator, report_a_line, send

PAGE = "/moderation/:part?/:name?"
# All acts share one dialog. These ask once more, deeper than the sweep goes, so a journey presses them.
GRAVE = {"Ban", "Rename", "Reset the password"}


@screen(PAGE, sends={"dialog: Mute"}, skips={"Dismiss", "Warn", *GRAVE})
async def queue(scene):
    scene.server.sql("DELETE FROM reports")  # those of earlier scenes
    await moderator(scene)
    reporter, author = await scene.stranger(), await scene.stranger()
    await report_a_line(scene, reporter, author, await scene.match(reporter, author))
    return "/moderation"


@screen(PAGE, sends={"dialog: Lift the mute"}, skips={"Warn", "Mute", "Undo", *GRAVE}, device=PHONE)
async def conduct(scene):
    me, user = await moderator(scene), await scene.stranger(new_name())
    await send(scene, me, "/moderation/acts", act="mute", user=user.id)
    return f"/moderation/users/{user.name}"
