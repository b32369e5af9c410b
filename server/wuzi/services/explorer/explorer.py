"""Answering what was played in a position."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.protocol.explorer import Explored, ExplorerGame, ExplorerMove, ExplorerPlayer, ExplorerQuery
from wuzi.rules import Color, Setup
from wuzi.rules.opening_names import opening_name_of
from wuzi.services.history.cursors import NUMBER, next_cursor, read_cursor
from wuzi.store.explorer.entries import RESULTS
from wuzi.store.explorer.imported import ImportedGames
from wuzi.store.explorer.listing import ListedGame, ListedPlayer
from wuzi.store.explorer.player_games import Player
from wuzi.store.explorer.positions import ENDED, Orientation, orientation_of
from wuzi.store.explorer.search import ExplorerSearch, Filter
from wuzi.store.users import UserStore


@dataclass(kw_only=True)
class Explorer:
    search: ExplorerSearch
    imported: ImportedGames
    users: UserStore

    async def explore(self, query: ExplorerQuery) -> Explored:
        position, at = (
            orientation_of(query.size, query.setup),
            read_cursor(query.cursor, "([0-9]{1,8})", NUMBER),
        )
        before = (int(at[0]), int(at[1])) if at else None
        found = await self.search.find(position, await self._filter(query), before, query.limit + 1)
        moves = [_move_view(position, move, tally) for move, tally in found.tallies.items() if move != ENDED]
        black, draws, white = (sum(tally[result] for tally in found.tallies.values()) for result in range(3))
        return Explored(
            opening_name=_opening_name(query.size, query.setup),
            moves=sorted(moves, key=lambda move: (-move.games, str(move.point))),
            total=black + draws + white,
            black=black,
            draws=draws,
            white=white,
            games=[_game_view(position, game) for game in found.games[: query.limit]],
            next_cursor=next_cursor(found.games, query.limit, lambda game: game.hit[:2]),
            partial=found.is_partial,
        )

    async def record(self, number: str) -> bytes:
        """An imported game, as the JSON of `Records`."""
        is_number = number.isascii() and number.isdecimal() and len(number) < 15
        if is_number and (found := await self.imported.json(int(number))):
            return found
        raise Rejection("game_not_found", "There is no such imported game.")

    async def _filter(self, query: ExplorerQuery) -> Filter:
        since, until = _month(query.since, 1), _month(query.until, 12)
        if since and until and since > until:
            raise Rejection("invalid_request", "since: It must not be later than until.")
        name = (query.player or "").strip()
        if query.color and not name:
            raise Rejection("invalid_request", "color needs a player.")
        return Filter(
            rules=list(dict.fromkeys(query.rules or [query.rule])),
            min_rating=query.min_rating,
            since=since,
            until=until,
            player=await self._player(name, query.color) if name else None,
        )

    async def _player(self, name: str, color: Color | None) -> Player:
        account = await self.users.by_name(name)
        if account is None and not await self.imported.has_player(name):
            raise Rejection("user_not_found", "No user, and nobody in an imported game, has that name.")
        return Player(name, account.user.id if account else None, color)


def _month(text: str | None, of_a_year: int) -> int | None:
    return 100 * int(text[:4]) + int(text[5:] or of_a_year) if text else None


def _opening_name(size: int, setup: Setup) -> str | None:
    """That of the first three stones, in whatever order they came, and whether played or set up."""
    stones = [*((Color.BLACK, at) for at in setup.black), *((Color.WHITE, at) for at in setup.white)]
    if len(stones) > 3:
        return None
    first = [*stones, *setup.plies()][:3]
    black, white = ([str(at or "pass") for own, at in first if own is color] for color in Color)
    if len(black) != 2 or len(white) != 1:
        return None
    orders = [black[0], *white, black[1]], [black[1], *white, black[0]]
    return next(filter(None, (opening_name_of(moves, size, None) for moves in orders)), None)


def _move_view(position: Orientation, move: int, tally: list[int]) -> ExplorerMove:
    (point, *mirrors), (black, draws, white) = position.points(move), tally
    return ExplorerMove(point=point, mirrors=mirrors, games=sum(tally), black=black, draws=draws, white=white)


def _game_view(position: Orientation, game: ListedGame) -> ExplorerGame:
    hit = game.hit
    return ExplorerGame(
        id=game.game_id,
        imported=None if game.game_id else hit.game,
        collection=game.collection,
        event=game.event,
        rule=game.rule,
        black=_player_view(game.black),
        white=_player_view(game.white),
        winner=RESULTS[hit.result],
        date=game.date,
        opening_name=game.opening_name,
        ply=hit.ply,
        next=None if hit.move == ENDED else position.points(hit.move)[0],
    )


def _player_view(player: ListedPlayer) -> ExplorerPlayer:
    return ExplorerPlayer(id=player.user_id, name=player.name, rating=player.rating)
