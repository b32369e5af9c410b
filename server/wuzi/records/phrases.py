"""Every sentence that is said about a file, as a key and values, so that a client can translate it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from wuzi.records import class_list_phrases
from wuzi.records.size_limits import MEGABYTE
from wuzi.rules.setup import AS_JSON

# client/locales/*/records.json has each of these keys.
ENGLISH = {
    "no_game": "The file holds no game.",
    "archive": "This is an archive. Unpack it, and open a file that is inside.",
    "unknown_binary": "This is not a game record in a format that Wuzi knows.",
    "unknown_text": (
        "This is not a game record in a format that Wuzi knows, nor a list of moves like h8 i9 j10."
    ),
    "no_such_encoding": (
        "{text} is not an encoding that Wuzi knows. Give one such as utf-8, gbk, big5 or cp1251."
    ),
    "byte_order": "The file does not show its byte order. Give {encoding}-le or {encoding}-be.",
    "bad_gzip": "The gzip data is damaged or cut short.",
    "other_game": "This is a record of {game}, not of five in a row.",
    "give_rule": "If it is five in a row, give its rule.",
    "captured": "{point} is played twice on a Go board, so this seems to be a game with captures.",
    "odd_board": "The board is {width}x{height}. Wuzi's boards are square, with {least} to {most} lines.",
    "off_board": "{point} is off the {size}x{size} board.",
    "far_off_board": "The point is off the {size}x{size} board.",
    "give_size": "If the board is larger, give its size.",
    "occupied": "There is already a stone on {point}.",
    "set_up_on_stone": "A stone is set up on {point}, which is taken.",
    "limit_file": "The limit is {bytes} for a file, after decompression.",
    "limit_single": "The limit is {bytes} for a file that is not a collection in SGF, XML, C5 or PlayOK.",
    "limit_game": "The limit is {bytes} for one game.",
    "limit_games": "A file may have {most:,} games here. Use wuzi convert.",
    "limit_json": "A file may come to {most} MB of JSON here. Use wuzi convert.",
    "limit_items": "The limit is {most:,} nodes, set-up stones and labels in one game.",
    "limit_node_text": "The limit is {most:,} characters of comments and labels at one move.",
    "limit_large": "The limit is {most:,} nodes in a library, and as many labels.",
    "limit_plain": (
        "A tree of more than {most:,} nodes and labels may set up stones only at its start, "
        "and must keep to SGF's standard form."
    ),
    "limit_rare": "The limit is {most:,} nodes that have more than a move, a comment and labels.",
    "limit_line": "The limit is {most:,} nodes in one line of play.",
    "limit_nesting": "The limit is {most:,} nested variations.",
    "limit_moves": "The limit is {most:,} moves in one game.",
    "limit_fields": "The limit is {most:,} moves and {fields} fields in one game.",
    "limit_xml_part": "The limit is {bytes} for one XML tag, text or game.",
    "limit_xml_entities": (
        "The limit is 0 XML entities or default attributes, which no game database declares."
    ),
    "limit_xml_depth": "The limit is {most} nested XML elements.",
    "limit_xml_rows": "The limit is {most:,} players, tournaments and rules.",
    "sgf_game_type": "This is a record of SGF's game type {text}, not of five in a row.",
    "sgf_point": "{text} is not a point of the {size}x{size} board.",
    "sgf_choice": "{text} is not a choice in an opening.",
    "sgf_size": "{text} is not a board's size.",
    "sgf_closed_early": "The game's last ')' comes before its end.",
    "sgf_unclosed": "The file ends before the game's last ')'.",
    "sgf_property": "{text} is not an SGF property with its value in [ ].",
    "sgf_kept_name": "{text} cannot be the name of an extra SGF property.",
    "psq_heading": "The heading must give the board's size, as in 'Piskvorky 15x15, 0:0, 0'.",
    "psq_move": "{text} is neither a move (column,row,time) nor the game's ending.",
    "c5_after_end": "There are moves after the game's closing brace.",
    "c5_unclosed": "The file ends before the game's closing brace.",
    "c5_move": "{text} is not a move like B(H,8).",
    "lib_goes_on": "The library's tree ends at byte {offset:,}, but the file goes on.",
    "lib_cut_short": "The library is cut short: its tree is not finished after {offset:,} bytes.",
    "lib_text": "The library is cut short: the text at byte {offset:,} has no end.",
    "lib_point": "The byte {text} is not a point.",
    "link_broken": "The link is broken by a space or a line ending. Join its parts.",
    "link_empty": "The link has no moves in it. Open it, and save or copy the game from there.",
    "link_size": "The link's size, {text}, is not a number.",
    "link_value": "The link's {name}, {text}, is none of {known}.",
    "link_pass": "The link has a pass among its set-up stones.",
    "sav_move": "{text} is not a row and a column of the {size}x{size} board.",
    "sav_count": "The file announces {stated} moves, but has {found}.",
    "playok_game": "This is a record of PlayOK's game {text}, not of five in a row.",
    "playok_type": "This is a record of PlayOK's game type {text}, not of five in a row.",
    "playok_empty": "There are tags, but no game type and no moves.",
    "playok_size": "{text} in the GameType tag is not a board's size.",
    "xml_cut_short": "The XML is damaged: it is cut short.",
    "xml_damaged": "The XML is damaged: {reason}.",
    "xml_other": "This is XML, but not a RenjuNet database.",
    "list_brackets": "Some moves are in brackets. If they are a variation, leave them out or use SGF.",
    "list_number": "The number {number} is out of step with the moves before it.",
    "list_dashes": "'--' is not a move. If it means a pass, write 'pass'.",
    "list_move": "{text} is not a move. Write a column and a row, like h8.",
    "list_after_result": "There are moves after the result. Give one game at a time.",
    "list_colors": "The colors named do not alternate from Black. List moves in the order of play.",
    "cannot_hold_set_up": (
        "{format} cannot hold set-up stones, or colors that do not alternate from Black. SGF can."
    ),
    "cannot_hold_pass": "{format} cannot hold a pass. SGF can.",
    "cannot_hold_size": "{format} cannot hold a {size}x{size} board. SGF can.",
    "cannot_hold_rule": (
        "{format} cannot hold the rule, without which this game would have another winner. SGF can."
    ),
    "size_assumed": "The board's size is not stated. {size}x{size} was assumed.",
    "unsupported_rule": "The rule {text} is not supported. The game can only be viewed.",
    "size_stated": "The file says that the board is {size}x{size}, so that size was used.",
    "rule_stated": "The file names another rule, so that rule was used.",
    "encoding_guessed": "The text's encoding is not known. {encoding} was guessed.",
    "may_be_go": "The file has the settings of a game of Go. It was read as five in a row.",
    "last_move_dropped": "The last move, {point}, is on a stone. It was dropped.",
    "line_cut": "A side line was cut short.",
    "lines_cut": "{count} side lines were cut short.",
    "line_skipped": "Line {line}, {text}, was skipped as text.",
    "lines_skipped": "Line {line}, {text}, was skipped as text, and so were {count} more.",
    "lines_joined": "The {count} lines were read as one game.",
    "five_disagrees": "{color} has five in a row, but the file gives another result.",
    "swapped_score": "The players swapped. The result was read with the opener's score first.",
}
_SENTENCES = ENGLISH | class_list_phrases.ENGLISH


@dataclass(frozen=True, slots=True)
class Phrase:
    """One sentence, or with the key `place` the `game`, `line` and `move` that the next is about."""

    __pydantic_config__: ClassVar = AS_JSON

    key: str
    values: dict[str, int | str]

    def __str__(self) -> str:
        if self.key == "place":
            return ", ".join(f"{name} {number}" for name, number in self.values.items()).capitalize() + ":"
        size = {"bytes": _in_bytes(int(self.values["bytes"]))} if "bytes" in self.values else {}
        return _SENTENCES[self.key].format_map(self.values | size)


def phrase(key: str, **values: object) -> Phrase:
    return Phrase(key, {name: each if isinstance(each, int) else str(each) for name, each in values.items()})


def in_english(phrases: Iterable[Phrase]) -> str:
    return " ".join(map(str, phrases))


def _in_bytes(count: int) -> str:
    return f"{count:,} bytes" if count % MEGABYTE else f"{count // MEGABYTE} MB"
