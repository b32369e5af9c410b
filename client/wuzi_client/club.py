"""One club whose chat a client follows."""

from wuzi.protocol.clubs import ClubChatSaid, ClubChatShown
from wuzi.protocol.views import ChatLine
from wuzi_client.base_client import BaseClient

_CHAT_LINES = 100


class Club:
    """`chat` is replaced, never changed."""

    def __init__(self, client: BaseClient, id: str) -> None:
        self._client = client
        self.id = id
        self.chat: list[ChatLine] = []

    async def say(self, text: str) -> None:
        await self._client.request("club_chat", club=self.id, text=text)

    # The methods below are internal. Only the client calls them.

    async def subscribe(self) -> None:
        await self._client.request_with_retry("watch_club", club=self.id)

    def receive(self, push: ClubChatShown | ClubChatSaid) -> None:
        if isinstance(push, ClubChatShown):
            self.chat = push.lines
        elif all(line.id != push.line.id for line in self.chat):
            self.chat = [*self.chat, push.line][-_CHAT_LINES:]
