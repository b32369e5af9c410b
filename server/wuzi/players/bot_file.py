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
    """Runs the file, so whatever that raises comes through. It may import the files beside it."""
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

    found = getattr(module, name, None)
    if not isinstance(found, type):
        own = [key for key, it in vars(module).items() if isinstance(it, type) and it.__module__ == _MODULE]
        raise NotABot(f"{path} has no class {name}" + (f"; it has {', '.join(own)}" if own else ""))
    play = getattr(found, "play", None)
    if play is Player.play or not callable(play):
        raise NotABot(f"the class {name} has no method play(self, turn)")
    if inspect.iscoroutinefunction(play):
        raise NotABot(f"{name}.play must be a plain method, not async")
    if not issubclass(found, Player):
        raise NotABot(f"the class {name} is not a subclass of wuzi.players.Player")
    return found


def make(bot: type[Player], seed: int | None) -> Player:
    """Make a seeded instance of a bot, whose `__init__` need not take a seed or call the base class's."""
    random.seed(seed)  # for a bot that uses the module and not self.random
    if seed is not None and (numpy := sys.modules.get("numpy")):
        numpy.random.seed(seed % 2**32)
    player = bot(seed=seed) if "seed" in inspect.signature(bot).parameters else bot()
    if not hasattr(player, "random"):
        player.random = random.Random(seed)
    return player
