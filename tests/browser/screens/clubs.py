from tests.support.club_scene import StagedClub
from tests.support.event_scene import StagedEvent
from tests.support.scene import new_name
from tests.support.sweep import PHONE, screen

PAGE = "/clubs/:id"
# Other screens' sweeps cover the ways out of a dialog.
WAYS_OUT = {"dialog: Cancel", "dialog: Close"}


async def led(scene, **form):
    return await StagedClub.found(scene, await scene.me(new_name()), **form)


@screen("/clubs", sends={"Find the club"})
async def listing(scene):
    await scene.me(new_name())
    return "/clubs"


@screen("/clubs/new", sends={"Found the club"})
async def founding(scene):
    await scene.me(new_name())
    return "/clubs/new"


@screen("/clubs/:id/edit", sends={"Save changes", "dialog: Close the club"}, skips=WAYS_OUT)
async def editing(scene):
    return (await led(scene)).path + "/edit"


@screen(PAGE, sends={"Join"}, skips={"Invite"}, device=PHONE)
async def joining(scene):
    await scene.me(new_name())
    club = await StagedClub.found(scene, entry="open")
    await club.leader.socket.close()  # or a button would be named after each set-up's leader
    return club.path


@screen(PAGE, sends={"dialog: Leave the club"}, skips=WAYS_OUT, device=PHONE)
async def leaving(scene):
    club = await StagedClub.found(scene)
    await club.join(await scene.me(new_name()))
    await club.leader.socket.close()  # or a button would be named after each set-up's leader
    return club.path


@screen(
    "/clubs/:id/class",
    sends={"dialog: Make new passwords", "dialog: Save the real name"},
    skips={*WAYS_OUT, "Pupil", "dialog: New password and slip", "dialog: Release", "dialog: Delete"},
)
async def teaching(scene):
    club = await led(scene)
    await club.add_pupils("Ada Lovelace")
    return club.path + "/class"


@screen(
    "/tournaments/:id",
    sends={"Enter the whole club"},
    skips={"Share", "Play too", "Add or remove players", "Post a message", "Call off"},
)
async def entering_the_club(scene):
    club = await led(scene)
    return (await StagedEvent.create(scene, director=club.leader, club=club.id)).path
