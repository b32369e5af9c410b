"""Starting a game as a feature other than the lobby does."""

from tests.support.player import Match
from wuzi.rules import Policy, Settings
from wuzi.store.db.rows import new_id
from wuzi.store.games import Origin
from wuzi.store.users import UserStore

BOARD = Origin("league", "spring/3/7")


async def record_nothing(_connection):
    pass


async def start_game(site, players, game_id, *, along_with=record_nothing, **policy):
    users = tuple([(await UserStore(site.database).by_id(player.id)).user for player in players])
    return await site.services.starter.start(
        game_id, users, Settings(), origin=BOARD, policy=Policy(**policy), along_with=along_with
    )


async def organize(site, *players, **policy):
    await start_game(site, players, new_id(), **policy)
    (game, _) = [(await player.until("game_started"))["game"] for player in players]
    return Match(game, *players)
