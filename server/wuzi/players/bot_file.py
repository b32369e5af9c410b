"""A user's bot, loaded from a Python file."""

import inspect
import random
import sys
import types
from pathlib import Path

from wuzi.players.player import Player

# The bot's module gets a fixed name. The file's own name may be that of a module in use, and __main__ would
# run its script section.
_MODULE = "__wuzi_bot__"


class NotABot(Exception):
    """The file or the class is missing, or is no player."""


def load_class(path: Path, name: str) -> type[Player]:
    """Runs the file, so whatever that raises comes through. It may import the files beside it.

    With no `name`, the file must have one bot.
    """
    try:
        source = path.read_bytes()
    except FileNotFoundError:
        raise NotABot(f"there is no file {path}") from None
    except OSError as error:
        raise NotABot(f"{path} cannot be read: {error.strerror}") from None
    module = sys.modules[_MODULE] = types.ModuleType(_MODULE)
    module.__file__ = str(path.absolute())
    sys.path.insert(0, str(path.absolute().parent))
    exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))

    own = {key: it for key, it in vars(module).items() if isinstance(it, type) and it.__module__ == _MODULE}
    name = name or _only_bot(path, own)
    found = getattr(module, name, None)
    if not isinstance(found, type):
        raise NotABot(f"{path} has no class {name}" + (f"; it has {', '.join(own)}" if own else ""))
    play = getattr(found, "play", None)
    if play is Player.play or not callable(play):
        raise NotABot(f"the class {name} has no method play(self, turn)")
    if inspect.iscoroutinefunction(play):
        raise NotABot(f"{name}.play must be a plain method, not async")
    if not issubclass(found, Player):
        raise NotABot(f"the class {name} is not a subclass of wuzi.players.Player")
    return found


def _only_bot(path: Path, classes: dict[str, type]) -> str:
    """A class that another in the file builds on is not the bot."""
    bots = {it: name for name, it in classes.items() if issubclass(it, Player)}
    names = [name for it, name in bots.items() if not any(it in other.__mro__[1:] for other in bots)]
    if not names:
        raise NotABot(f"{path.name} has no subclass of wuzi.players.Player")
    if len(names) > 1 and "Bot" not in names:
        raise NotABot(f"{path.name} has the bots {' and '.join(names)}. Call the one that should play Bot")
    return "Bot" if "Bot" in names else names[0]


def make(bot: type[Player], seed: int | None) -> Player:
    """Make a seeded instance of a bot, whose `__init__` need not take a seed or call the base class's."""
    random.seed(seed)  # for a bot that uses the module and not self.random
    if seed is not None and (numpy := sys.modules.get("numpy")):
        numpy.random.seed(seed % 2**32)
    player = bot(seed=seed) if "seed" in inspect.signature(bot).parameters else bot()
    if not hasattr(player, "random"):
        player.random = random.Random(seed)
    return player
