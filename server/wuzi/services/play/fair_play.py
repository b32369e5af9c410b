"""Who may have the engine's help, and with what."""

from wuzi.protocol.errors import Rejection
from wuzi.rules import Board, Setup
from wuzi.services.play.cache import Games

# With fewer stones than this, two games may well meet by chance.
_TELLTALE_STONES = 8


async def check_fair(games: Games, user_id: int, size: int, setup: Setup) -> None:
    """Not during one's own rated game, and not with moves that pass through anybody's present position."""
    if await games.rated_game_of(user_id):
        raise Rejection("rated_game_running", "The engine cannot help you while you play a rated game.")
    boards = [Board.of(size, black=setup.black, white=setup.white)]
    for color, point in setup.plies():
        if point:
            boards.append(boards[-1].place(point, color))
    telltale = set(boards[max(0, _TELLTALE_STONES - len(setup.black) - len(setup.white)) :])
    if telltale and any(live.game.settings.rated and live.game.board in telltale for live in games.in_memory):
        raise Rejection("rated_game_running", "That position is on the board in a rated game.")
