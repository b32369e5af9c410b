from tests.support.inbox import challenge
from tests.support.sweep import PHONE, screen


@screen("/inbox", sends={"Accept", "Decline", "Dismiss"}, device=PHONE)
async def inbox(scene):
    me, other = await scene.me(), await scene.stranger()
    await other.ok("decline", seek=await challenge(me, other))
    await challenge(other, me)
    return "/inbox"
