"""The audit's entries and places as clients see them."""

from wuzi.protocol.moderation import AuditEntry, PlaceView, UserNotice
from wuzi.store.audit import Entry, Place
from wuzi.store.user_notices import NoticeRow


def notice_view(notice: NoticeRow) -> UserNotice:
    return UserNotice(**notice._asdict() | {"place": place_view(notice.place)})


def place_view(place: Place | None) -> PlaceView | None:
    return None if place is None else PlaceView(**place._asdict())


def entry_view(entry: Entry) -> AuditEntry:
    return AuditEntry(
        id=entry.id,
        at=entry.at,
        via=entry.actor.via,
        actor_id=entry.actor.id,
        actor=entry.actor.name,
        act=entry.act,
        user_id=entry.user_id,
        user=entry.user_name,
        place=place_view(entry.place),
        detail=entry.detail,
        reason=entry.reason,
        until=entry.until,
        report=entry.report_id,
    )
