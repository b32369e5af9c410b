"""What a terminal shows while a contest runs: a progress bar, or the board of a single game."""

from contextlib import AbstractContextManager, nullcontext

from rich.console import Console
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn
from rich.text import Text

from wuzi.arena import report
from wuzi.arena.contest import Observer
from wuzi.arena.plan import HUMAN, Plan
from wuzi.rules import Game


class Display(Observer):
    """All of it goes to standard error."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._console = Console(stderr=True)
        columns = "Games", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TimeRemainingColumn()
        self._progress = Progress(*columns, console=self._console)
        self._task = self._progress.add_task("", total=plan.total)
        self._game: Game | None = None

    def showing(self) -> AbstractContextManager[object]:
        if HUMAN in self._plan.players or not self._console.is_terminal:
            return nullcontext()
        return Live(
            console=self._console, get_renderable=self._picture, transient=True, redirect_stdout=False
        )

    def say(self, line: str) -> None:
        self._console.print(Text(line), soft_wrap=True)

    def moved(self, game: Game) -> None:
        self._game = game

    def finished(self) -> None:
        self._progress.advance(self._task)

    def _picture(self) -> Text | Progress:
        return Text(report.board(self._game)) if self._game and self._plan.total == 1 else self._progress
