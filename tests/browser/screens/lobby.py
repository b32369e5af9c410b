from tests.support.slow import slow_game, to
from tests.support.sweep import PHONE, screen

STARTERS = {
    "Find an opponent",
    "Play the computer",
    "Invite by link",
    "Two on this device",
    "Gomoku",
    "Renju RIF",
    "Renju T-10",
    "See two computers play",
}
NO_LIVE_GAMES = """{
    const fetch = window.fetch, quiet = {online: 1, users: [], games: []};
    window.fetch = async (url, init) => (url.endsWith("/activity") ? Response.json(quiet) : fetch(url, init));
}"""


@screen("/", sends={*STARTERS, "Challenge", "Watch"}, device=PHONE)
async def home(scene):
    # The games that earlier presses started would take the place of the sample game, and of its button.
    await scene.page.add_init_script(NO_LIVE_GAMES)
    await scene.me()
    return "/"


@screen("/", sends={"Accept", "Decline", "Play", "Cancel"}, skips={*STARTERS, "Custom"})
async def home_with_seeks(scene):
    me, stranger = await scene.me(), await scene.stranger()
    await stranger.ok("seek", opponent={"kind": "user", "name": me.name})
    await stranger.ok("seek", computer_fallback=False)
    await me.ok("seek", opponent={"kind": "link"})
    return "/"


@screen("/", sends={"Cancel"}, skips={*STARTERS, "Custom"}, device=PHONE)
async def home_with_a_tile_waiting(scene):
    await (await scene.me()).ok("seek", settings={"rule": "standard", "opening": "swap2"})
    return "/"


@screen("/", sends={"Cancel"}, skips={*STARTERS, "Custom"}, device=PHONE)
async def home_with_a_slow_game_and_a_challenge_waiting(scene):
    me, stranger = await scene.me(), await scene.stranger()
    await slow_game(me, stranger)
    await me.ok("seek", opponent=to(stranger), settings={"clock": {"days": 5}})
    return "/"


@screen("/invite/:id", sends={"Cancel"})
async def inviting(scene):
    return f"/invite/{(await (await scene.me()).ok('seek', opponent={'kind': 'link'}))['seek']}"


@screen("/invite/:id", sends={"Play"})
async def invited(scene):
    await scene.me()
    return f"/invite/{(await (await scene.stranger()).ok('seek', opponent={'kind': 'link'}))['seek']}"


@screen("/learn/:topic?", sends=set())
async def lessons(scene):
    await scene.me()
    return "/learn"
