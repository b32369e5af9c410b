"""The program in one player's process. Whatever goes wrong there is answered with `Failed`."""

import gc
import io
import os
import sys
import sysconfig
import threading
import traceback
from pathlib import Path

import wuzi
from wuzi.gomocup.brain_player import BrainPlayer
from wuzi.gomocup.brain_process import BrainError
from wuzi.players import Player, Turn, bot_file, player_named
from wuzi.players.answers import BadAnswer, as_command
from wuzi.rules import Board, Color, Rule
from wuzi.runners.channel import Channel, Request, lower_priority
from wuzi.runners.messages import READY, Confinement, Failed, Prepare, Question
from wuzi.runners.specs import PlayerSpec
from wuzi.system.memory import cap_memory, is_over_cap

_MEGABYTE = 2**20
_LIBRARY_PATHS = ("<", str(Path(wuzi.__file__).parent), *map(sysconfig.get_path, ("stdlib", "purelib")))


class PlayerHost:
    def __init__(self) -> None:
        self._player: Player | None = None
        self._bot: type[Player] | None = None
        self._spec: PlayerSpec | None = None
        self._memory: int | None = None

    def answer(self, request: Request) -> object:
        try:
            if isinstance(request, Prepare):
                self._prepare(request)
                return READY
            assert isinstance(request, Question)
            answer = getattr(self._player, request.method)(request.turn)
            if self._memory and is_over_cap(self._memory * _MEGABYTE):
                raise MemoryError
            return as_command(answer, request.turn.version) if request.method == "act" else bool(answer)
        except (BrainError, bot_file.NotABot, BadAnswer) as fault:
            return Failed(str(fault))
        except BaseException as error:  # a bot may call exit()
            if self._memory and isinstance(error, MemoryError):
                return Failed(f"it needs more than its {self._memory} MB. {_describe(error)}")
            return Failed(_describe(error))

    def explain(self) -> str:
        if isinstance(self._player, BrainPlayer):
            return self._player.explain()
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        place = _source_location(traceback.extract_stack(frame))
        return place and f"it was at {place}"

    def clean_up(self) -> None:
        if isinstance(self._player, BrainPlayer):
            self._player.close()
        sys.stdout.flush()

    def _confine(self, spec: PlayerSpec, confinement: Confinement) -> PlayerSpec:
        """Gives the player as it is found from there."""
        if spec.path and confinement.memory:
            self._memory = confinement.memory
            cap_memory(self._memory * _MEGABYTE)
        path = Path(spec.path).expanduser().absolute()
        if spec.kind == "file" and confinement.own_folder and path.is_file():
            os.chdir(path.parent)
            return spec._replace(path=path.name)
        return spec

    def _prepare(self, request: Prepare) -> None:
        is_first = self._player is None
        spec = self._spec = self._spec or self._confine(PlayerSpec.parse(request.player), request.confinement)
        if spec.kind == "gomocup":
            if not isinstance(self._player, BrainPlayer):
                self._player = BrainPlayer(spec.path)
            self._player.random.seed(request.seed)
            self._player.prepare(request.rule, request.size)
        elif spec.kind == "file":
            self._bot = self._bot or bot_file.load_class(Path(spec.path).expanduser(), spec.class_name)
            self._player = bot_file.make(self._bot, request.seed)
        else:
            self._player = player_named(request.player)
            if spec.kind == "level":  # compile or load the engine, and build its tables
                for rule in Rule if request.size is None else [request.rule]:
                    black = Color.BLACK
                    self._player.play(Turn(board=Board(), color=black, to_move=black, rule=rule, move_time=0))
                if is_first:
                    # Otherwise a garbage collection during some move would walk all of Numba's objects.
                    gc.freeze()
            self._player.random.seed(request.seed)


def _describe(error: BaseException) -> str:
    what, place = (
        traceback.format_exception_only(error)[-1],
        _source_location(traceback.extract_tb(error.__traceback__)),
    )
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        place = f"{Path(error.filename).name}, line {error.lineno}"
    return f"{what.strip()[:300]} ({place})" if place else what.strip()[:300]


def _source_location(stack: traceback.StackSummary) -> str:
    """The innermost line that the bot's author wrote."""
    own = [frame for frame in stack if not frame.filename.startswith(_LIBRARY_PATHS)]
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""


def main() -> None:
    if "--nice" in sys.argv:
        lower_priority()
    del sys.argv[1:]
    for stream in sys.stdout, sys.stderr:
        assert isinstance(stream, io.TextIOWrapper)
        stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    host = PlayerHost()
    channel = Channel(explain=host.explain, clean_up=host.clean_up)
    while True:
        channel.answer(host.answer(channel.take()))


if __name__ == "__main__":
    main()
