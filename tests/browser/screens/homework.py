import time

from tests.support.club_scene import StagedClub
from tests.support.scene import new_name
from tests.support.sweep import PHONE, screen

SET, HOMEWORK = "/puzzles/sets/:id/:puzzle?", "/homework/:id/:puzzle?"
# Other screens' sweeps cover the ways out of a dialog.
WAYS_OUT = {"dialog: Cancel", "dialog: Close"}


async def assigned(scene):
    """A set of the visitor's, and the homework that they have made of it."""
    leader = await scene.me(new_name())
    club = await StagedClub.found(scene, leader)
    made = (await scene.call(leader, "POST", "/puzzle-sets", {"title": "Fours"}))["id"]
    await scene.call(leader, "POST", f"/puzzle-sets/{made}/stock", {"count": 1})
    homework = await club.do("POST", "/homework", {"set": made, "due": int(time.time() + 86_400) * 1000})
    return made, homework["id"]


@screen("/puzzles/sets", sends={"dialog: Make the set"}, skips=WAYS_OUT)
async def making(scene):
    await scene.me()
    return "/puzzles/sets"


@screen(
    SET,
    sends={"dialog: Assign it", "dialog: Add", "dialog: Remove it", "dialog: Delete the set"},
    skips={*WAYS_OUT, "Share", "Add from a file", "Move up: Puzzle 1", "Move down: Puzzle 1"},
)
async def editing(scene):
    return f"/puzzles/sets/{(await assigned(scene))[0]}?show=edit"


@screen(
    HOMEWORK,
    sends={"dialog: Save the due date", "dialog: Withdraw it"},
    skips={*WAYS_OUT, "Share", "Download the table (CSV)"},
    device=PHONE,
)
async def leading(scene):
    return f"/homework/{(await assigned(scene))[1]}"
