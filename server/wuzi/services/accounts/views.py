"""A user as clients see one."""

from wuzi.protocol.views import UserView
from wuzi.store.db.rows import User


def user_view(user: User) -> UserView:
    return UserView(
        id=user.id,
        name=user.name,
        guest=user.guest,
        computer_level=user.computer_level,
        engine=user.engine,
        bot=user.bot,
    )
