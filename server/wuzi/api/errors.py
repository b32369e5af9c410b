"""Every failure, as the one error shape that clients know."""

import logging
from dataclasses import asdict

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from wuzi.api import web
from wuzi.protocol.errors import ErrorCode, Rejection, explain
from wuzi.store.db.database import Unavailable

logger = logging.getLogger(__name__)

_STATUS: dict[ErrorCode, int] = {
    "malformed_json": 400,
    "not_signed_in": 401,
    "wrong_credentials": 401,
    "bad_origin": 403,
    "registration_off": 403,
    "guests_off": 403,
    "chat_off": 403,
    "wrong_password": 403,
    "account_required": 403,
    "banned": 403,
    "silenced": 403,
    "not_moderator": 403,
    "protected_user": 403,
    "class_account": 403,
    "line_not_found": 404,
    "report_not_found": 404,
    "report_closed": 409,
    "already_done": 409,
    "too_many_reports": 429,
    "not_found": 404,
    "user_not_found": 404,
    "game_not_found": 404,
    "seek_not_found": 404,
    "method_not_allowed": 405,
    "too_slow": 408,
    "name_taken": 409,
    "too_large": 413,
    "record_too_large": 413,
    "too_much_work": 413,
    "rate_limited": 429,
    "too_many_sockets": 429,
    "too_many_bots": 429,
    "cannot_follow": 403,
    "too_many_followed": 409,
    "puzzle_not_found": 404,
    "no_puzzle_left": 404,
    "wrong_line": 409,
    "move_unsettled": 409,
    "puzzles_busy": 503,
    "study_not_found": 404,
    "chapter_not_found": 404,
    "not_study_owner": 403,
    "study_read_only": 403,
    "too_many_studies": 409,
    "too_many_chapters": 409,
    "study_quota": 413,
    "no_room_for_studies": 413,
    "chapter_full": 413,
    "stale_edit": 409,
    "club_not_found": 404,
    "not_member": 403,
    "not_leader": 403,
    "member_not_found": 404,
    "already_member": 409,
    "wrong_club_code": 403,
    "removed_from_club": 403,
    "club_full": 409,
    "last_leader": 409,
    "cannot_lead": 409,
    "class_needs_code": 409,
    "has_pupils": 409,
    "not_a_pupil": 403,
    "pupil_account": 403,
    "class_chat_off": 403,
    "kept_to_class": 403,
    "too_many_clubs": 429,
    "too_many_pupils": 429,
    "set_not_found": 404,
    "not_set_maker": 403,
    "too_many_sets": 409,
    "set_full": 409,
    "empty_set": 409,
    "entry_not_found": 404,
    "no_such_puzzles": 404,
    "puzzle_unfinished": 403,
    "homework_not_found": 404,
    "too_much_homework": 409,
    "not_director": 403,
    "wrong_code": 403,
    "not_invited": 403,
    "not_eligible": 403,
    "chat_closed": 403,
    "tournament_not_found": 404,
    "board_not_found": 404,
    "too_few_players": 409,
    "cannot_pair": 409,
    "repeated_pairing": 409,
    "round_running": 409,
    "wrong_round": 409,
    "tournament_started": 409,
    "tournament_over": 409,
    "tournament_full": 409,
    "entry_closed": 409,
    "already_joined": 409,
    "not_joined": 409,
    "too_many_tournaments": 429,
    "internal_error": 500,
    "server_busy": 503,
    "unavailable": 503,
}
_FRAMEWORK_CODES: dict[int, ErrorCode] = {400: "malformed_json", 405: "method_not_allowed", 413: "too_large"}


def install(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> Response:
        rejection = as_rejection(error)
        request.app.state.services.metrics.errors.labels(rejection.code).inc()
        if rejection.code == "not_found" and web.wants_page(request):
            return web.page(request.app.state.services.site, 404)
        response = error_response(rejection)
        if isinstance(error, HTTPException):
            response.headers.update(error.headers or {})
        return response

    for kind in Rejection, Unavailable, RequestValidationError, HTTPException, ClientDisconnect, Exception:
        app.add_exception_handler(kind, handle)


def drop_tracebacks(error: BaseException | None) -> None:
    """A frame that keeps its own exception is a cycle, and a server seldom looks for old ones."""
    if error and error.__traceback__:
        error.__traceback__ = None
        drop_tracebacks(error.__cause__)
        drop_tracebacks(error.__context__)


def as_rejection(error: Exception) -> Rejection:
    """For an error that goes no further."""
    if isinstance(error, Rejection | Unavailable | RequestValidationError | HTTPException | ClientDisconnect):
        drop_tracebacks(error)
    match error:
        case Rejection():
            return error
        case Unavailable():
            return Rejection("unavailable", "The server cannot reach its database. Try again.", retry_after=1)
        case RequestValidationError():
            return explain(error.errors())
        case HTTPException():
            return Rejection(_FRAMEWORK_CODES.get(error.status_code, "not_found"), f"{error.detail}.")
        case ClientDisconnect():
            return Rejection("invalid_request", "The body broke off.")
        case _:
            logger.error("A request failed", exc_info=error)
            return Rejection("internal_error", "The server made a mistake, and has logged it.")


def error_response(rejection: Rejection) -> JSONResponse:
    status = _STATUS.get(rejection.code, 422)
    error = {"code": rejection.code, "message": str(rejection), "retry_after": rejection.retry_after}
    phrases = {"phrases": [asdict(each) for each in rejection.phrases]} if rejection.phrases else {}
    reason = {"reason": rejection.reason} if rejection.reason else {}
    response = JSONResponse({"error": {**error, **phrases, **reason}}, status)
    if rejection.retry_after is not None:
        response.headers["Retry-After"] = str(rejection.retry_after)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
