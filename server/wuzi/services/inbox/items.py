"""Making the inbox's items of what they are about, and putting them in order."""

from wuzi.protocol.inbox import InboxItem, UnacceptedSeek
from wuzi.protocol.views import TournamentBoard
from wuzi.services.accounts.views import user_view
from wuzi.services.lobby.views import seek_view
from wuzi.services.moderation.views import notice_view
from wuzi.services.play.origins import board_of
from wuzi.services.play.views import summary_view
from wuzi.services.tournaments.views import summary_view as tournament_view
from wuzi.store.games import Summary
from wuzi.store.inbox import News
from wuzi.store.seeks import Seek
from wuzi.store.tournaments.values import Head
from wuzi.store.turns import Turn
from wuzi.store.user_notices import NoticeRow

HOMEWORK = "homework", "homework_changed", "homework_withdrawn"
ROUND_WARNING = 15 * 60_000

_ORDER = (
    "round",
    "time_low",
    "notice",
    "challenge",
    "draw_offer",
    "undo_offer",
    "first_moves",
    "turn",
    "homework",
)
_SOONEST_FIRST = "round", "time_low", "turn"


def challenge_item(seek: Seek) -> InboxItem:
    return InboxItem(
        id=f"challenge-{seek.id}", kind="challenge", at=seek.created_at, challenge=seek_view(seek)
    )


def low_from(game: Summary, turn: Turn) -> int | None:
    """When the last fifth of the time for this move begins."""
    clock = game.settings.clock
    return turn.deadline - 1000 * clock.initial // 5 if clock and turn.deadline else None


def turn_item(game: Summary, turn: Turn, now: int) -> InboxItem:
    low = low_from(game, turn)
    kind, at = ("time_low", low) if low and low <= now else ("turn", turn.began_at)
    return InboxItem(id=f"turn-{game.id}", kind=kind, at=at, due=turn.deadline, game=summary_view(game))


def offer_item(game: Summary, turn: Turn) -> InboxItem:
    """The opponent is to act, so no turn of the user's leads to this offer."""
    kind = f"{turn.offer}_offer"
    return InboxItem(id=f"{kind}-{game.id}", kind=kind, at=turn.began_at, game=summary_view(game))


def first_move_in(item: InboxItem) -> str | None:
    """The tournament, if this is a turn that has waited since its start, and is not yet pressing."""
    game = item.game
    return game.tournament.id if game and game.tournament and item.at == game.started_at else None


def first_moves_item(head: Head, turn: InboxItem) -> InboxItem:
    """It stands for `turn` and the others that came with it."""
    return InboxItem(
        id=f"turn-{head.id}", kind="first_moves", at=turn.at, due=turn.due, tournament=tournament_view(head)
    )


def round_item(head: Head, starts_at: int) -> InboxItem:
    return InboxItem(
        id=f"round-{head.id}-{head.round + 1}",
        kind="round",
        at=starts_at - ROUND_WARNING,
        due=starts_at,
        tournament=tournament_view(head),
    )


def started_round_item(game: Summary) -> InboxItem | None:
    """For a game that must be attended. A round that its director starts by hand has no earlier warning."""
    if not (place := round_of(game)):
        return None
    id = f"round-{place.id}-{place.round}"
    return InboxItem(id=id, kind="round", at=game.started_at, game=summary_view(game))


def round_of(game: Summary) -> TournamentBoard | None:
    """A slow tournament has no rounds to attend."""
    return None if game.settings.pace == "slow" else board_of(game.origin)


def notice_item(notice: NoticeRow) -> InboxItem:
    return InboxItem(
        id=f"notice-{notice.id}",
        kind="homework" if notice.kind in HOMEWORK else "notice",
        at=notice.at,
        due=notice.until if notice.kind in ("homework", "homework_changed") else None,
        notice=notice_view(notice),
    )


def news_item(news: News, game: Summary | None) -> InboxItem:
    id = f"news-{news.subject_id}"
    if news.seek_kind and news.reason:
        opponent = user_view(news.opponent) if news.opponent else None
        closed = UnacceptedSeek(
            kind=news.seek_kind,
            opponent=opponent,
            reason=news.reason,
            cause=news.cause,
            settings=news.settings,
        )
        return InboxItem(id=id, kind="seek_closed", at=news.at, closed=closed)
    return InboxItem(id=id, kind="result", at=news.at, game=summary_view(game) if game else None)


def urgency(item: InboxItem) -> tuple[int, bool, int]:
    """Kind by kind. Within one, the first to be due, or else the latest to come."""
    rank = _ORDER.index(item.kind) if item.kind in _ORDER else len(_ORDER)
    due = item.due if item.kind in _SOONEST_FIRST else None
    return rank, due is None, due or -item.at
