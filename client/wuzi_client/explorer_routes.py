"""The methods of `Rest` for the explorer. They need no token."""

from collections.abc import Sequence

from wuzi.protocol.explorer import Explored
from wuzi.protocol.study import Position, Records
from wuzi.records import Record
from wuzi.rules import Color, Rule
from wuzi_client.base_rest import BaseRest, path_of
from wuzi_client.wire import given, plain


class ExplorerRoutes(BaseRest):
    async def explore(
        self,
        position: Position | None = None,
        *,
        rules: Sequence[Rule] | None = None,
        min_rating: int | None = None,
        since: str | None = None,
        until: str | None = None,
        player: str | None = None,
        color: Color | None = None,
        cursor: str | None = None,
        limit: int | None = None,
    ) -> Explored:
        """What was played in a position, and a page of the games. Dates are like "2024" or "2024-05"."""
        wanted = given(
            rules=rules, min_rating=min_rating, since=since, until=until, player=player, color=color
        )
        body = dict(plain(position or Position()), **wanted, **given(cursor=cursor, limit=limit))
        return await self._post(Explored, "/explorer", body)

    async def imported_game(self, number: int) -> Record:
        """The record of a game that `explore` has listed as `imported`."""
        return (await self._get(Records, path_of("explorer", "imported", number))).games[0]
