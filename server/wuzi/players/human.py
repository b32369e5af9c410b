import re
import unicodedata
from math import inf

from wuzi.players.console import ask, draw
from wuzi.players.player import Player
from wuzi.players.turn import Turn
from wuzi.rules import Color, Command, Point, Resign, distinct_points, foul_at
from wuzi.rules.fouls import is_known_foul


class HumanPlayer(Player):
    """You, at the console. Typing `resign`, or ending the input, gives up the game."""

    def act(self, turn: Turn) -> Command:
        clock = (
            "" if turn.time_left == inf else " with {}:{:02} left".format(*divmod(int(turn.time_left), 60))
        )
        print(f"\n{draw(turn.board, turn.moves[-1:], turn.zone or ())}")
        print(f"You are {turn.color.title()} ({'X' if turn.color is Color.BLACK else 'O'}){clock}.")
        try:
            return super().act(turn)
        except EOFError:
            return Resign()

    def play(self, turn: Turn) -> Point | None:
        return _point(turn, "Your move", may_pass="pass" in turn.actions)

    def place_in_opening(self, turn: Turn) -> Point:
        point = _point(turn, f"Place a {turn.to_move} stone")
        assert point
        return point

    def choose_color(self, turn: Turn) -> Color | None:
        others = {"move": "place", "propose": "propose"}
        options = ["black", "white", *(others[action] for action in turn.actions if action in others)]
        word = _one_of(turn, "Take a color", options)
        return Color(word) if word in options[:2] else None

    def declare(self, turn: Turn) -> int:
        counts = range(1, (turn.count or 1) + 1)
        return int(_one_of(turn, "How many fifth moves", [str(count) for count in counts]))

    def propose(self, turn: Turn) -> tuple[Point, ...]:
        chosen = list[Point]()
        while len(chosen) < (turn.count or 1):
            point = _point(turn, f"Fifth move {len(chosen) + 1} of {turn.count}")
            if point and len(distinct_points(turn.board, [*chosen, point])) > len(chosen):
                chosen.append(point)
            else:
                print("That is the same as an earlier one, or its mirror image.")
        return tuple(chosen)

    def select(self, turn: Turn) -> Point:
        return Point.parse(_one_of(turn, "Keep one fifth move", list(map(str, turn.legal_points))))

    def claims_foul(self, turn: Turn) -> bool:
        return _one_of(turn, f"Claim that {turn.moves[-1]} is a foul", ["no", "yes"], default="no") == "yes"

    def accepts_draw(self, turn: Turn) -> bool:
        try:
            return _one_of(turn, "Accept a draw", ["no", "yes"], default="no") == "yes"
        except EOFError:
            return False


def _word(turn: Turn, prompt: str) -> str:
    word = re.sub(r"[\s,\ufeff]", "", unicodedata.normalize("NFKC", ask(prompt, turn.stop))).lower()
    if word in ("resign", "quit"):
        raise EOFError
    return word


def _one_of(turn: Turn, question: str, options: list[str], default: str = "") -> str:
    while True:
        word = _word(turn, f"{question} ({', '.join(options)}): ") or default
        meant = [option for option in options if word in (option, option.isalpha() and option[0])]
        if meant:
            return meant[0]


def _point(turn: Turn, question: str, *, may_pass: bool = False) -> Point | None:
    while True:
        word = _word(turn, f"{question} (like h8{', or pass' if may_pass else ''}, or resign): ")
        if word == "pass" and may_pass:
            return None
        try:
            point = Point.parse(word)
            turn.board.place(point, turn.to_move)
        except ValueError as typo:
            print(typo)
            continue
        if point in turn.legal_points:
            return point
        if turn.zone is not None:
            print("Choose one of the points marked +.")
        elif is_known_foul(turn.board, point, turn.to_move):
            print(f"{point} is a foul: {foul_at(turn.board, point, turn.to_move)}.")
        else:
            print(f"Too many threes depend on each other to judge {point}. Play elsewhere.")
