from tests.support.event_scene import StagedEvent
from tests.support.scene import new_name
from tests.support.sweep import screen


@screen("/evidence/:name", sends={"Measure the games"})
async def asking(scene):
    player = await scene.stranger(new_name())
    event = await StagedEvent.create(scene, player, director=await scene.me(new_name()))
    return f"/evidence/{player.name}?tournament={event.path.rpartition('/')[2]}"
