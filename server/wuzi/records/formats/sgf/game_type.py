"""What an SGF's headers say of which game it holds."""

import re
from dataclasses import replace

from wuzi.records.errors import RecordError, quoted
from wuzi.records.formats.sgf.nodes import first_value
from wuzi.records.formats.sgf.syntax import Properties
from wuzi.records.other_games import other_game
from wuzi.records.phrases import phrase
from wuzi.records.read_options import ReadOptions
from wuzi.records.record import Record, note
from wuzi.records.results import five_maker
from wuzi.records.rule_names import rule_named

# Five in a row is GM[4], but programs also write 1 (Go) and 5 for it.
_OUR_TYPES = "0", "1", "4", "5"
_OTHER_GAMES = {"2": "Othello", "3": "chess", "6": "backgammon", "7": "xiangqi", "8": "shogi", "11": "Hex"}
_OTHER_GAMES |= {"511": "Connect6"}
_GO_SIZES = 9, 13, 19
_GO_RULES = re.compile(r"japan|chin|korea|aga\b|nz\b|new zealand|goe\b|ing\b|tromp|jp$|cn$", re.IGNORECASE)


def refuse_game_type(info: Properties, options: ReadOptions) -> None:
    kind = first_value(info, "GM").strip()
    if kind in _OTHER_GAMES:
        raise other_game(_OTHER_GAMES[kind])
    if not kind.isdigit():
        rule_named(kind)  # which refuses Pente and Connect6 by name
    elif kind not in _OUR_TYPES and not options.rule:
        cause = phrase("sgf_game_type", text=quoted(kind))
        raise RecordError("other_game", cause).advising(phrase("give_rule"))


def refuse_go(record: Record, info: Properties, options: ReadOptions) -> None:
    """Refuse a game with a score, territory or a handicap, which five in a row never has."""
    is_scored = re.fullmatch(r"[BW]\+\d+\.[257]\d*", first_value(info, "RE"), re.IGNORECASE)
    has_handicap = re.fullmatch("[2-9]", first_value(info, "HA"))
    if (
        _may_be_go(record, info)
        and not options.rule
        and (is_scored or has_handicap or info.keys() & {"TB", "TW"})
    ):
        raise other_game("Go").advising(phrase("give_rule"))


def go_or_damage(error: RecordError, record: Record, info: Properties, options: ReadOptions) -> RecordError:
    """On a Go board, a point that is played twice is more likely a capture than damage."""
    is_go_board = _may_be_go(record, info) and record.size in _GO_SIZES and not options.rule
    if is_go_board and error.phrases and (cause := error.phrases[-1]).key == "occupied":
        return RecordError("other_game", phrase("captured", **cause.values), error.line, error.move)
    return error


def with_doubt_of_go(record: Record, info: Properties, options: ReadOptions) -> Record:
    """A komi or a Go rule is not proof: five in a row is often kept in Go editors, which add them unasked."""
    if not _may_be_go(record, info):
        return record
    has_go_rule, is_go_board = bool(_GO_RULES.match(record.foreign_rule)), record.size in _GO_SIZES
    if has_go_rule:
        record = replace(record, foreign_rule="")
    has_komi = re.search("[1-9]", first_value(info, "KM"))
    if options.rule or not (has_go_rule or (has_komi and is_go_board)):
        return record
    if has_go_rule:
        ends_in_five = _ends_in_five(record)
        if is_go_board and not ends_in_five:
            raise other_game("Go").advising(phrase("give_rule"))
        if ends_in_five and not is_go_board:
            return record
    return replace(record, notes=(*record.notes, note("may_be_go", phrase("may_be_go"))))


def _may_be_go(record: Record, info: Properties) -> bool:
    return not record.rule and first_value(info, "GM").strip() in ("", "1")


def _ends_in_five(record: Record) -> bool:
    before_last = replace(record, nodes=tuple(record.main_line()[:-1]))
    return bool(five_maker(record) and not five_maker(before_last))
