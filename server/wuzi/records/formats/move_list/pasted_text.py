"""Sorts pasted lines into moves and the words around them: titles, captions and comments."""

import re
from collections import Counter

from wuzi.records.other_games import other_game
from wuzi.records.read_options import checked_size
from wuzi.records.results import ANY_RESULT
from wuzi.records.rule_names import NamedRule, rule_named
from wuzi.records.text import NumberedLines
from wuzi.records.typed_moves import points_in, tokens_of

# A remark in round brackets has a word in it, so that (H,8) stays a move.
COMMENT = re.compile(
    r"(?:#(?!\d)|//|^%).*|\{[^{}]*\}|\((?!pass\))(?=[^()]*\))(?=[^()]*(?:[a-z]{3}|[^\x00-\x7f]{2}))[^()]*\)",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"(?:[^\W\d_]| ){2,30}(?: ?\d{1,4})? ?[:=] ?")
_MOVES_CAPTION = re.compile(r"(?:moves?(?: list)?|record|result|棋谱|着法|结果) ?[:=]", re.IGNORECASE)
_WORD = re.compile(r"[a-z]{3}|[^\x00-\x7f]{2}", re.IGNORECASE)
_SIZE = re.compile(r"(?<![\w.])([0-9]{1,2}) ?[x×*] ?([0-9]{1,2})(?!\w)|\bsize ?[:=]? ?([0-9]{1,2})\b", re.I)
_RULE = re.compile(r"renju.both|renju|free.?style|standard|caro|[无有]禁手?", re.IGNORECASE)
_FILLER = re.compile(r"\W|no moves|rules?|board|size|gomoku|规则", re.IGNORECASE)
_OTHER_GAMES = {
    "Go": r"\b(?:komi|baduk|weiqi)\b|围棋|贴目",
    "Pente": r"\bpente\b",
    "Connect6": "connect.?6|六子棋",
}
# In a sentence, 4x3 is a threat and 5x5 an opening's zone, so only larger numbers are a board's size.
_SMALLEST_BOARD_IN_A_SENTENCE = 13
_MAX_TEXT_LINES = 50


class PastedText:
    def __init__(self, lines: NumberedLines) -> None:
        self.moves, self.skipped = NumberedLines(), NumberedLines()
        # Lines with moves and something else. Reading them fails, and says where.
        self.mixed = NumberedLines()
        self._remarks = list[str]()
        self._points = self._words = 0
        self._doubtful_line: tuple[int, str] | None = None
        for number, line in lines:
            self._remarks += COMMENT.findall(line)
            self._classify(number, self._without_caption(COMMENT.sub(_only_result, line).strip()))

    def _without_caption(self, line: str) -> str:
        if caption := _CAPTION.match(line):
            # A caption is dropped only before the game itself. "Opening: D4" names no move, and a later "Game
            # 2: ..." does not continue the first game.
            is_the_game = not self._points and len(points_in(line[caption.end() :])) > 2
            has_words = any(token.kind == "word" for token in tokens_of(caption[0]))
            if _MOVES_CAPTION.match(line) or (is_the_game and has_words):
                self._remarks.append(caption[0])
                line = line[caption.end() :]
        if size := _SIZE.match(line):
            self._remarks.append(size[0])
            return line[size.end() :].strip()
        return line

    def _classify(self, number: int, line: str) -> None:
        kinds = [token.kind for token in tokens_of(line)]
        counts = Counter(kinds)
        points = counts["point"] + counts["pass"]
        if counts["word"]:
            is_text = not self._is_mistyped(line, kinds)
        else:
            # A date reads as numbers, and a table's heading as colors.
            is_text = not (points or counts["result"]) and (not self._points or counts["number"] > 2)
        if not is_text:
            if points and self._doubtful_line:
                self.moves.append(self._doubtful_line)
            self.moves.append((number, line))
            self.mixed += [(number, line)] * bool(counts["word"])
            self._points += points
            self._words += counts["word"]
        elif kinds:
            self.skipped.append((number, line))
            self._remarks.append(line)
            # Text that names a point is only a remark if the game has ended. If more moves follow, it may
            # have been one of them, so it is then read as moves.
            if self._points and points_in(line):
                self._doubtful_line = number, line

    def _is_mistyped(self, line: str, kinds: list[str]) -> bool:
        """Whether a line with a word in it is nonetheless meant as moves."""
        if len(points_in(_SIZE.sub(" ", line))) > 1 or kinds.count("point") > 2:
            return True
        if kinds[0] == "point" or kinds[:2] == ["number", "point"]:
            return True
        if self._points:
            return kinds[0] == "number" or not _WORD.search(line)
        return not _WORD.search(line) and bool(re.search(r"[a-z]\d|\d[a-z]", line, re.IGNORECASE))

    @property
    def is_prose(self) -> bool:
        allowed = self._points + (1 if self._points < 3 else _MAX_TEXT_LINES)
        return not self._points or self._words > self._points or len(self.skipped) > allowed

    def refuse_other_games(self) -> None:
        remarks = "\n".join(self._remarks)
        for game, pattern in _OTHER_GAMES.items():
            if re.search(pattern, remarks, re.IGNORECASE):
                raise other_game(game)

    @property
    def size(self) -> int | None:
        for remark in self._remarks:
            is_setting = _is_setting(remark)
            for match in _SIZE.finditer(remark):
                width, height = int(match[1] or match[3]), int(match[2] or match[3])
                if width == height >= _SMALLEST_BOARD_IN_A_SENTENCE or (is_setting and height >= 5):
                    return checked_size(width, height)
        return None

    @property
    def rule(self) -> NamedRule:
        names = (_RULE.search(remark) for remark in self._remarks if _is_setting(remark))
        return next((rule_named(name[0]) for name in names if name), NamedRule())


def _only_result(comment: re.Match[str]) -> str:
    words = comment[0].strip("(){}#/% ").lower()
    return f" {words} " if re.fullmatch(ANY_RESULT, words) else " "


def _is_setting(remark: str) -> bool:
    """Whether it says nothing but a size or a rule."""
    return not _FILLER.sub("", _RULE.sub("", _SIZE.sub("", remark)))
