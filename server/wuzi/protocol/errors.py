"""Every error that a client can be given."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from wuzi.records import Phrase, RecordErrorCode
from wuzi.rules import Refusal, RefusalCode

ErrorCode = Literal[
    RefusalCode,
    RecordErrorCode,
    "malformed_json",
    "too_large",
    "unknown_type",
    "invalid_request",
    "not_found",
    "method_not_allowed",
    "bad_origin",
    "not_signed_in",
    "wrong_credentials",
    "wrong_password",
    "invalid_name",
    "invalid_password",
    "name_taken",
    "registration_off",
    "guests_off",
    "chat_off",
    "account_required",
    "user_not_found",
    "game_not_found",
    "seek_not_found",
    "own_seek",
    "opponent_offline",
    "already_playing",
    "not_a_player",
    "game_not_over",
    "rematch_played",
    "blocked",
    "offers_blocked",
    "banned",
    "muted",
    "silenced",
    "not_moderator",
    "protected_user",
    "class_account",
    "line_not_found",
    "report_not_found",
    "report_closed",
    "already_done",
    "too_many_reports",
    "pairing_wait",
    "invalid_chat",
    "too_many_blocks",
    "cannot_follow",
    "too_many_followed",
    "no_challenges",
    "followed_only",
    "computer_off",
    "computer_not_ready",
    "engine_failed",
    "computer_busy",
    "no_bots",
    "too_many_bots",
    "no_hints",
    "rated_game_running",
    "analysis_busy",
    "analysis_replaced",
    "puzzle_not_found",
    "no_puzzle_left",
    "wrong_line",
    "move_unsettled",
    "puzzles_busy",
    "club_not_found",
    "invalid_club_name",
    "not_member",
    "not_leader",
    "member_not_found",
    "already_member",
    "wrong_club_code",
    "removed_from_club",
    "club_full",
    "last_leader",
    "cannot_lead",
    "class_needs_code",
    "has_pupils",
    "not_a_pupil",
    "pupil_account",
    "class_chat_off",
    "kept_to_class",
    "invalid_real_name",
    "bad_class_list",
    "ambiguous_class_list",
    "too_many_clubs",
    "too_many_pupils",
    "set_not_found",
    "not_set_maker",
    "invalid_set_title",
    "too_many_sets",
    "set_full",
    "empty_set",
    "entry_not_found",
    "no_such_puzzles",
    "puzzle_unfinished",
    "homework_not_found",
    "bad_due_date",
    "too_much_homework",
    "study_not_found",
    "chapter_not_found",
    "not_study_owner",
    "study_read_only",
    "invalid_study_name",
    "too_many_studies",
    "too_many_chapters",
    "study_quota",
    "no_room_for_studies",
    "chapter_full",
    "stale_edit",
    "tournament_not_found",
    "board_not_found",
    "not_director",
    "invalid_tournament_name",
    "invalid_start_time",
    "invalid_opening",
    "rated_for_guests",
    "too_many_rounds",
    "too_few_players",
    "cannot_pair",
    "invalid_pairing",
    "repeated_pairing",
    "invalid_result",
    "round_running",
    "own_game_running",
    "wrong_round",
    "tournament_started",
    "tournament_over",
    "tournament_full",
    "entry_closed",
    "already_joined",
    "not_joined",
    "wrong_code",
    "not_invited",
    "not_eligible",
    "chat_closed",
    "no_rematch",
    "too_many_tournaments",
    "too_many_seeks",
    "too_many_games",
    "too_many_sockets",
    "too_many_watched",
    "too_much_work",
    "too_slow",
    "rate_limited",
    "server_busy",
    "unavailable",
    "internal_error",
]


class Rejection(Exception):
    """A request that was not carried out. `retry_after` is the seconds after which it might be."""

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        retry_after: int | None = None,
        phrases: tuple[Phrase, ...] = (),
        reason: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.retry_after = retry_after
        self.phrases = phrases
        self.reason = reason

    def __reduce__(self) -> tuple[type["Rejection"], tuple[object, ...]]:
        """So that a worker process can raise one."""
        return Rejection, (self.code, str(self), self.retry_after, self.phrases, self.reason)


def explain(errors: Sequence[Mapping[str, Any]]) -> Rejection:
    """The first of pydantic's complaints, as a rejection. The input is not echoed: it may be a password."""
    error = errors[0]
    # A move is a pass or a point. The complaint that it is no point says more than that it is no pass.
    if len(errors) > 1 and error["loc"][-1:] == ("literal['pass']",):
        error = errors[1]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Refusal):
        return Rejection(cause.code, str(cause))
    if error["type"] == "json_invalid":
        return Rejection("malformed_json", f"That is not valid JSON: {cause}.")
    # The first part of a location is the message's type, or "body" or "query".
    path = [str(part)[:40] for part in error["loc"][1:] or error["loc"]]
    if "clock" in path[:-1]:  # what follows it is the kind of clock, and no field
        del path[path.index("clock") + 1]
    code: ErrorCode = "invalid_settings" if "settings" in path else "invalid_request"
    return Rejection(code, f"{'.'.join(path) or 'message'}: {error['msg'][:200]}.")
