"""Who may have the engine's help, and with what."""

from collections.abc import Iterable
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Board, Game, Setup
from wuzi.services.play.cache import GameCache
from wuzi.store.games import LOBBY_ORIGIN, GameStore, Summary

# With fewer stones than this, two games may well reach the same position by chance.
_DISTINCTIVE_STONES = 8


@dataclass(kw_only=True)
class FairPlay:
    games: GameCache
    store: GameStore

    async def check(self, user_id: int, size: int, setup: Setup) -> None:
        """Refuse during a game of the user's that bars the engine, and for moves that reach any such game."""
        unfinished = await self.store.unfinished(user_id)
        if any(summary.settings.rated for summary in unfinished):
            raise _barred()
        await self.check_policies(unfinished)
        boards = [Board.of(size, black=setup.black, white=setup.white)]
        for color, point in setup.plies():
            if point:
                boards.append(boards[-1].place(point, color))
        distinctive = set(boards[max(0, _DISTINCTIVE_STONES - len(setup.black) - len(setup.white)) :])
        if distinctive and any(
            bars_the_engine(live.game)
            and live.game.version > live.game.policy.prescribed_turns
            and live.game.board in distinctive
            for live in self.games.in_memory
        ):
            raise Rejection(
                "rated_game_running", "That position is on the board in a rated or tournament game."
            )

    async def check_policies(self, unfinished: Iterable[Summary]) -> None:
        """Refuse if the organizer of one of a user's games has barred the engine."""
        for summary in unfinished:
            if summary.origin != LOBBY_ORIGIN and bars_the_engine((await self.games.open(summary.id)).game):
                raise _barred()


def _barred() -> Rejection:
    return Rejection("rated_game_running", "The engine cannot help you during a rated or tournament game.")


def bars_the_engine(game: Game) -> bool:
    return game.result is None and (game.settings.rated or not game.policy.may_use_engine)
