"""Who may have the engine's help, and with what."""

from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Board, Setup
from wuzi.rules.settings import RATED_SIZE
from wuzi.services.play.cache import GameCache
from wuzi.store.games import GameStore

# With fewer stones than this, two games may well reach the same position by chance.
_DISTINCTIVE_STONES = 8


@dataclass(kw_only=True)
class FairPlay:
    games: GameCache
    store: GameStore

    async def check(self, user_id: int, size: int, setup: Setup) -> None:
        """Refuse during the user's rated game, and for moves that reach a running rated game's position."""
        if any(game.settings.rated for game in await self.store.unfinished(user_id)):
            raise Rejection("rated_game_running", "The engine cannot help you while you play a rated game.")
        if size != RATED_SIZE:
            return
        boards = [Board.of(size, black=setup.black, white=setup.white)]
        for color, point in setup.plies():
            if point:
                boards.append(boards[-1].place(point, color))
        distinctive = set(boards[max(0, _DISTINCTIVE_STONES - len(setup.black) - len(setup.white)) :])
        if distinctive and any(
            live.game.settings.rated and live.game.board in distinctive for live in self.games.in_memory
        ):
            raise Rejection("rated_game_running", "That position is on the board in a rated game.")
