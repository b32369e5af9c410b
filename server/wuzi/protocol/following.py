"""Following players, finding them, and whose challenges a user accepts."""

from typing import Literal

from wuzi.protocol.views import UserView, View


class PlayerStatus(View):
    """A player as the asker sees them now. `game` is the id of the game on the clock that they are playing.

    `challenge_refusal` is the error code with which their setting would refuse the asker's challenge.
    """

    user: UserView
    followed: bool
    online: bool
    game: str | None
    challenge_refusal: str | None


class PlayerStatuses(View):
    items: list[PlayerStatus]


class FoundPlayers(PlayerStatuses):
    """`more` says that more names start that way."""

    more: bool


class ChallengeSettings(View):
    """`followed` means the players whom this user follows."""

    accept_from: Literal["everyone", "followed", "nobody"]
