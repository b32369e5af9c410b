"""A seek as clients see one."""

from wuzi.protocol.views import SeekView
from wuzi.services.accounts.views import user_view
from wuzi.store.seeks import Seek


def seek_view(seek: Seek) -> SeekView:
    return SeekView(
        id=seek.id,
        kind=seek.kind,
        user=user_view(seek.user),
        rating=None if seek.user.guest else round(seek.rating.rating),
        opponent=seek.opponent.name if seek.opponent else None,
        opponent_id=seek.opponent.id if seek.opponent else None,
        settings=seek.settings,
        seat=seek.seat,
        rematch_of=seek.rematch_of,
        computer_fallback=seek.computer_fallback,
        bots=seek.bots,
        expires_at=seek.expires_at,
    )
