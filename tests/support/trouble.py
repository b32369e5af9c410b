"""Trouble for moderators, set up through the API."""

import httpx

from tests.support.scene import new_name

RUDE = "You play like a <b>donkey</b>"


async def send(scene, player, path, method="POST", **body):
    async with httpx.AsyncClient(base_url=f"{scene.server.url}/api/v1", trust_env=False) as http:
        response = await http.request(method, path, json=body or None, headers=player.headers)
    assert response.is_success, response.text
    return response.json() if response.content else None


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
