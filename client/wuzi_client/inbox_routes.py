"""The methods of `Rest` for the inbox."""

from wuzi.protocol.inbox import Inbox
from wuzi_client.base_rest import BaseRest, path_of


class InboxRoutes(BaseRest):
    async def inbox(self) -> Inbox:
        """What waits for this user. Ask again after the update `InboxChanged`, and at `changes_at`."""
        return await self._get(Inbox, "/me/inbox")

    async def dismiss_from_inbox(self, id: str) -> None:
        """For a result, a closed seek, homework or a notice. Other items go when they are dealt with."""
        await self._call("DELETE", path_of("me", "inbox", id))

    async def clear_inbox(self, *, until: int | None = None) -> None:
        """Dismiss all results and closed seeks. With an inbox's `at` as `until`, later ones stay."""
        await self._call("DELETE", "/me/inbox", {"until": until})
