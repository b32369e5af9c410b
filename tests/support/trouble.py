"""Trouble for moderators, set up through the API."""

from tests.support.scene import new_name

RUDE = "You play like a <b>donkey</b>"


async def send(scene, player, path, **body):
    return await scene.call(player, "POST", path, body)


async def moderator(scene, enter=None):
    """The visitor as a moderator, or with `scene.stranger` somebody else."""
    player = await (enter or scene.me)(new_name())
    scene.server.set_role(player.name, "moderator")
    return player


async def report_a_line(scene, reporter, author, match):
    for player, text in (reporter, "Good luck, have fun"), (author, RUDE), (reporter, "请不要这样说话"):
        await player.ok("chat", game=match.id, text=text)
    line = (await reporter.ok("watch_chat", game=match.id))["lines"][-2]
    await send(scene, reporter, "/reports", kind="line", place="game", line=line["id"], reason="abuse")
