"""Telling users apart. A name can change, so the id decides, except on a server too old to send ids."""

from wuzi.protocol.views import SeekView, UserView


def is_user(user: UserView, id: int | None, name: str | None) -> bool:
    """Whether `id` and `name`, as a chat line or a standing gives them, refer to `user`."""
    return user.id == id if user.id and id else user.name == name


def is_same_user(one: UserView, other: UserView) -> bool:
    return is_user(one, other.id, other.name)


def is_challenged(user: UserView, seek: SeekView) -> bool:
    """Whether `seek` is a challenge or a rematch offer to `user`."""
    return is_user(user, seek.opponent_id, seek.opponent)
