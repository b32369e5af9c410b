"""Directing a Swiss."""

import asyncio
from typing import Any

from load.tables import post


class Swiss:
    """`token` is its director's."""

    def __init__(self, port: int, token: str, id: str) -> None:
        self._port, self._token, self.id = port, token, id

    @classmethod
    async def create(cls, port: int, token: str, rounds: int, settings: dict[str, object]) -> "Swiss":
        form = {"name": "Open", "rounds": rounds, "settings": settings, "wait": 3600}
        return cls(port, token, _checked(await post(port, "/api/v1/tournaments", form, token))["id"])

    async def direct(self, action: str, body: object = None, method: str = "POST") -> Any:
        path = f"/api/v1/tournaments/{self.id}/{action}".rstrip("/")
        return _checked(await post(self._port, path, body, self._token, method))

    async def start_round(self) -> dict[str, list[str]]:
        """The players' names in seat order, by game."""
        boards = (await self.direct("start", {}))["boards"]
        return {board["game"]: board["players"] for board in boards if board["game"]}

    async def all_results(self) -> None:
        while (await self.direct("", method="GET"))["playing"]:  # noqa: ASYNC110
            await asyncio.sleep(0.5)


def _checked(answer: Any) -> Any:
    if "error" in answer:
        raise RuntimeError(answer)
    return answer
