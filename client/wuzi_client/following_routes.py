"""The methods of `Rest` for following players, finding them, and choosing whose challenges to accept."""

from typing import Literal

from wuzi.protocol.following import ChallengeSettings, FoundPlayers, PlayerStatus, PlayerStatuses
from wuzi_client.base_rest import BaseRest, path_of, read_json
from wuzi_client.wire import encode, parse


class FollowingRoutes(BaseRest):
    async def find_players(self, prefix: str) -> FoundPlayers:
        """The first players whose names start that way. A guest is found only by the whole name."""
        return parse(FoundPlayers, read_json(await self._call("GET", "/users", {"prefix": prefix})))

    async def player_status(self, name: str) -> PlayerStatus:
        return await self._get(PlayerStatus, path_of("users", name, "status"))

    async def followed_players(self) -> list[PlayerStatus]:
        """Those who are online come first. Nothing is pushed, so ask again to keep the list current."""
        return (await self._get(PlayerStatuses, "/me/following")).items

    async def follow(self, name: str) -> None:
        await self._call("PUT", path_of("me", "following", name))

    async def unfollow(self, name: str) -> None:
        await self._call("DELETE", path_of("me", "following", name))

    async def challenge_settings(self) -> ChallengeSettings:
        return await self._get(ChallengeSettings, "/me/challenge-settings")

    async def accept_challenges_from(self, whom: Literal["everyone", "followed", "nobody"]) -> None:
        """Waiting challenges from anybody else are declined."""
        await self._call("PUT", "/me/challenge-settings", content=encode({"accept_from": whom}))
