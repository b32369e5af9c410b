from tests.support.event_scene import StagedEvent
from tests.support.scene import PASSWORD, new_name
from tests.support.sweep import PHONE, screen

PAGE = "/tournaments/:id"
PLAYERS = ["Ada", "Ben"]
DESK = {"Share", "Play too", "Add or remove players", "Post a message", "Engine use", "End"}


async def directed(scene, **form):
    """By the visitor, with two players."""
    # The sweep finds a button again by its name, so the players that the first scene makes serve in all.
    for name in PLAYERS:
        await scene.page.request.post("/api/v1/users", data={"name": name, "password": PASSWORD})
    await scene.page.context.clear_cookies()
    event = await StagedEvent.create(scene, director=await scene.me(new_name()), rounds=1, **form)
    await event.do("POST", "/players", {"names": PLAYERS})
    return event


@screen("/tournaments", sends=set())
async def listing(scene):
    await scene.me()
    return "/tournaments"


@screen("/tournaments/new", sends={"Create the tournament"})
async def making(scene):
    await scene.me(new_name())
    return "/tournaments/new"


@screen("/tournaments/:id/edit", sends={"Save changes"})
async def editing(scene):
    return (await StagedEvent.create(scene, director=await scene.me(new_name()))).path + "/edit"


@screen(PAGE, sends={"Join"}, skips={"Share"}, device=PHONE)
async def joining(scene):
    await scene.me()
    return (await StagedEvent.create(scene)).path


@screen(PAGE, sends={"dialog: Withdraw"}, skips={"Share"}, device=PHONE)
async def leaving(scene):
    return (await StagedEvent.create(scene, await scene.me())).path


@screen(
    PAGE,
    sends={"Start round 1", "Pause", "Play too", "dialog: Post", "dialog: Call it off"},
    skips={"Share", "Add or remove players"},
)
async def directing(scene):
    return (await directed(scene, pause=60)).path


@screen(
    PAGE,
    sends={"dialog: ½–½\nDraw"},
    skips={*DESK, "dialog: Close", "dialog: 1–0\nAda wins", "dialog: 0–1\nBen wins"},
)
async def entering_a_result(scene):
    event = await directed(scene, over_the_board=True)
    await event.start()
    return event.path + "?show=pairings"


@screen("/tournaments/:id/projector", sends=set(), skips={"Full screen"})
async def projecting(scene):
    await scene.me()
    return (await StagedEvent.create(scene)).path + "/projector"
