"""A Gomocup engine as a player. The base class makes the opening's decisions for it, from its own moves."""

from contextlib import suppress
from itertools import zip_longest
from math import inf

from wuzi.engine.terms import limits_for_clock
from wuzi.gomocup.brain_process import BrainError, find_program
from wuzi.gomocup.manager import Manager, SizeRefused, Stone
from wuzi.players import GreedyPlayer, Player, Turn
from wuzi.rules import Board, Color, Point, Rule, Settings, winning_line

# The time for a move, where the turn sets none.
_SECONDS_WITHOUT_CLOCK, _MAX_SECONDS_WITH_CLOCK = 5, 30
_RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
_PASS = Point(-1, -1)


class BrainPlayer(Player):
    """Raises BrainError when the engine fails. Call `close` at the end."""

    def __init__(self, program: str, seed: int | None = None) -> None:
        super().__init__(seed)
        self._manager = Manager(find_program(program))
        self._latest: tuple[Board, Color, Rule, Point] | None = None

    def prepare(self, rule: Rule, size: int | None) -> None:
        """Launch the engine or clear its board. With no size, any answer shows that it works."""
        self._latest = None
        if size is not None:
            self._manager.clear(size, _code(rule))
        else:
            with suppress(SizeRefused):
                self._manager.clear(Settings().size, None)

    def play(self, turn: Turn) -> Point | None:
        code, position = _code(turn.rule), (turn.board, turn.to_move, turn.rule)
        if not turn.legal_points:
            return None
        before = self._latest[3] if self._latest and self._latest[:3] == position else None
        # The same position comes again when several fifth moves are wanted. The engine would only repeat its
        # answer, so it is not asked.
        if before and turn.steps:
            return before
        size = turn.board.size
        point = self._manager.move(size, code, _stones(turn), _seconds(turn), turn.time_left, turn.stop)
        if point == _PASS and "pass" in turn.actions:
            return None
        if point not in turn.board:
            raise BrainError(f"it answered {point.x},{point.y}, which is off the board")
        self._latest = *position, point
        if point in turn.legal_points or turn.steps:
            return point
        if turn.board[point] is None and _is_excusable_foul(turn, point):
            return GreedyPlayer(self.random.getrandbits(32)).play(turn)
        if point == before:  # the protocol has no way to tell it that a move was refused
            fault = "taken" if turn.board[point] else "a foul"
            raise BrainError(f"it insists on {point} ({point.x},{point.y}), which is {fault}")
        return point

    @property
    def log_lines(self) -> list[str]:
        """What it said while it thought about its latest move."""
        return list(self._manager.brain.log_lines) if self._manager.brain else []

    def explain(self) -> str:
        return self._manager.explain()

    def close(self) -> None:
        self._manager.close()


def _code(rule: Rule) -> int:
    if rule not in _RULE_CODES:
        raise BrainError(f"Gomocup engines do not know the rule {rule}")
    return _RULE_CODES[rule]


def _seconds(turn: Turn) -> float:
    usual = _SECONDS_WITHOUT_CLOCK if turn.time_left == inf else _MAX_SECONDS_WITH_CLOCK
    at_most = usual if turn.move_time == inf else turn.move_time
    return limits_for_clock(turn.time_left, turn.increment, at_most=at_most).seconds or 0


def _stones(turn: Turn) -> list[Stone]:
    """The stones in an order that alternates as far as possible and ends with the opponent's last.

    Some engines ignore the owners that BOARD gives, and go by the order alone.
    """
    age = {point: number for number, point in enumerate(turn.moves)}
    own, other = (
        [Stone(point, color is turn.to_move) for point in turn.board.stones(color)]
        for color in (turn.to_move, turn.to_move.opponent)
    )
    for stones in own, other:
        stones.sort(key=lambda stone: age.get(stone.point, -1), reverse=True)
    listed = [stone for pair in zip_longest(other, own) for stone in pair if stone][::-1]
    if turn.rule is Rule.RENJU:  # the first stone tells which color has fouls
        black = [stone for stone in listed if turn.board[stone.point] is Color.BLACK][:1]
        listed = black + [stone for stone in listed if stone not in black]
    return listed


def _is_excusable_foul(turn: Turn, foul: Point) -> bool:
    """Whether the engine is not to blame for a foul.

    Either the foul is the only block, so the game is lost anyway, or passes have hidden from the engine that
    it holds Black.
    """
    black, white = (len(turn.board.stones(color)) for color in Color)
    return black != white or bool(winning_line(turn.board, foul, turn.to_move.opponent, turn.rule))
