"""Slow games between players of a site."""

from tests.support.player import Match

HOUR = 3_600_000
DAY = 24 * HOUR


def to(player):
    return {"kind": "user", "name": player.name}


async def slow_game(ada, bo, moves="", days=3, **settings):
    seek = (await ada.ok("seek", settings={"clock": {"days": days}} | settings, opponent=to(bo)))["seek"]
    await bo.ok("accept", seek=seek)
    match = Match((await bo.ok("watch", game=seek))["game"], ada, bo)
    await match.play(moves)
    return match


async def listed(player, game_id):
    """Whose turn the lobby says that it is, and the deadline."""
    (game,) = [it for it in (await player.ok("watch_lobby"))["lobby"]["games"] if it["id"] == game_id]
    return game["to_move"], game["deadline"]
