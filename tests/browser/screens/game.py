from tests.support.player import Match
from tests.support.sweep import screen

SWEPT_IN_PLAY = {"Save", "Offer draw", "Resign", "Empty board", "h8", "Report this game"}


@screen(
    "/game/:id",
    sends={"Undo", "Accept", "Really resign?", "Really pass?", "dialog: Block", "dialog: Send report"},
)
async def playing(scene):
    stranger = await scene.stranger()
    match = await scene.match(stranger, await scene.me(), "h8 i9 h9 i8 a1", rule="renju", fouls="claim")
    await stranger.ok("offer", game=match.id, kind="draw")
    await stranger.ok("chat", game=match.id, text="Hello")
    return f"/game/{match.id}"


@screen("/game/:id", sends={"Undo", "Redo", "Change sides", "Hint"}, skips=SWEPT_IN_PLAY)
async def playing_alone(scene):
    me = await scene.me()
    game = (await me.ok("seek", opponent={"kind": "self"}))["seek"]
    for version, point in enumerate(["h8", "i9", "h9"]):
        await me.ok("move", game=game, version=version, point=point)
    await me.ok("offer", game=game, kind="undo", seat=0)
    await me.ok("answer", game=game, kind="undo", seat=1, accept=True)
    return f"/game/{game}"


@screen("/game/:id", sends={"Play Black", "Play White"}, skips={*SWEPT_IN_PLAY, "Undo"})
async def choosing_a_color(scene):
    me = await scene.me()
    game = (await me.ok("seek", opponent={"kind": "self"}, settings={"opening": "swap2"}))["seek"]
    for version, point in enumerate(["h8", "i9", "h9"]):
        await me.ok("move", game=game, version=version, point=point)
    return f"/game/{game}"


@screen("/game/:id", sends={"Abort"}, skips=SWEPT_IN_PLAY)
async def before_the_first_move(scene):
    return f"/game/{(await scene.match(await scene.me(), await scene.stranger())).id}"


@screen("/game/:id", sends={"Rematch"}, skips=SWEPT_IN_PLAY)
async def after_a_game(scene):
    return f"/game/{(await scene.match(await scene.me(), await scene.stranger(), Match.BLACK_WINS)).id}"
