"""Who may have the engine's help, and with what."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wuzi.protocol.errors import Rejection
from wuzi.rules import Board, Color, Setup
from wuzi.rules.likeness import fingerprints, stone_count
from wuzi.services.play.cache import GameCache
from wuzi.services.play.common_openings import CommonOpenings
from wuzi.services.play.guarded_positions import GuardedPositions, bars_the_engine
from wuzi.store.games import LOBBY_ORIGIN, GameStore, Summary
from wuzi.store.turns import SlowPosition, TurnStore, position_key
from wuzi.system.pacing import paced

# To bound a check's cost, a position with more stones than this is looked up only at the end of a line.
_MOST_STONES = 120
# A player may not search their own slow game from a move or two further on either. With fewer stones than
# this, that would bar whole openings.
_LOOK_BACK, _FEWEST_STONES = 2, 3


@dataclass(kw_only=True)
class FairPlay:
    games: GameCache
    store: GameStore
    positions: GuardedPositions
    turns: TurnStore
    openings: CommonOpenings

    async def check(self, user_id: int, size: int, setup: Setup, played_by: int | None = None) -> None:
        """Refuse during a game of the user's that bars the engine, and for moves that reach any such game.

        Moves that had been `played_by` some time are no copy of a game that began later.
        """
        await self.check_own_games(user_id)
        await self.check_position(user_id, size, setup, played_by)

    async def check_own_games(self, user_id: int) -> None:
        unfinished = await self.store.unfinished_in_brief(user_id)
        if any(summary.settings.rated and summary.settings.pace == "live" for summary in unfinished):
            raise _barred()
        await self.check_policies(unfinished)

    async def check_position(
        self, user_id: int, size: int, setup: Setup, played_by: int | None = None
    ) -> None:
        own = [
            it
            for it in await self.turns.positions_of(user_id)
            if played_by is None or it.started_at <= played_by
        ]
        any_slow = await self.turns.any_guarded()
        if not (own or any_slow or self.positions.may_be_any):
            return
        asked = {each async for board in paced(_boards(size, setup)) for each in fingerprints(board)}
        if own and _is_among(own, size, setup, asked):
            raise Rejection("rated_game_running", "That position is on the board in one of your slow games.")
        found = await self.positions.among(asked) if asked else []
        copied = {each for each, since in found if played_by is None or since <= played_by}
        if asked and any_slow:
            copied |= await self.turns.guarded_among(asked, played_by)
        if copied and not copied <= await self.openings.fingerprints():
            raise Rejection(
                "rated_game_running", "That position is on the board in a rated or tournament game."
            )

    async def check_policies(self, unfinished: Iterable[Summary]) -> None:
        """Refuse if the organizer of one of a user's games has barred the engine."""
        for summary in unfinished:
            may_bar = summary.origin != LOBBY_ORIGIN and summary.settings.pace != "slow"
            if may_bar and bars_the_engine((await self.games.open(summary.id)).game):
                raise _barred()


def _is_among(own: Sequence[SlowPosition], size: int, setup: Setup, asked: set[int]) -> bool:
    """A position that is too small for a fingerprint is known by its key."""
    board = setup.board(size)
    keys = {position_key(board)} if stone_count(board) else set()
    for point in [point for _, point in setup.plies() if point][::-1][:_LOOK_BACK]:
        if stone_count(board := board.remove(point)) >= _FEWEST_STONES:
            keys.add(position_key(board))
    return any(each.key in keys or each.fingerprint in asked for each in own)


def _boards(size: int, setup: Setup) -> Iterator[Board]:
    """Each position of the line, and then the last without each stone in turn, which may be an added one."""
    board = Board.of(size, black=setup.black, white=setup.white)
    for color, point in setup.plies():
        if point:
            if stone_count(board) <= _MOST_STONES:
                yield board
            board = board.place(point, color)
    yield board
    if stone_count(board) <= _MOST_STONES:
        yield from (board.remove(point) for color in Color for point in board.stones(color))


def _barred() -> Rejection:
    return Rejection("rated_game_running", "The engine cannot help you during a rated or tournament game.")
