"""Whether a player's setting lets a challenge through."""

from wuzi.protocol.errors import Rejection
from wuzi.store.following.players import SeenPlayer


def challenge_refusal(player: SeenPlayer) -> Rejection | None:
    """What a challenge to `player` gets, from the user who sees them."""
    name = player.user.name
    if player.accept_from == "nobody":
        return Rejection("no_challenges", f"{name} accepts no challenges.")
    if player.accept_from == "followed" and not player.follows_back:
        return Rejection("followed_only", f"{name} accepts challenges only from players they follow.")
    return None
