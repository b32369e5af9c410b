"""How any feature tells users that their inbox has changed."""

from collections.abc import Collection

from wuzi.protocol.inbox import InboxChanged
from wuzi.services.node.hub import Hub, user_topic

# Milliseconds, so that those who are told together ask for at most 50 inboxes a second.
_SPREAD_FOR_EACH = 20


def inbox_changed(users: int) -> InboxChanged:
    """The push for this many users."""
    return InboxChanged(spread=_SPREAD_FOR_EACH * (users - 1))


def tell_of_inbox(hub: Hub, user_ids: Collection[int]) -> None:
    """Call this once the change is committed. It reaches every node."""
    if user_ids:
        hub.broadcast([*map(user_topic, user_ids)], inbox_changed(len(user_ids)), except_users=set())
