"""Importing this readies a process to fork servers from. Only that process may import it.

A server and its engine worker need about five seconds for imports, routes and tables. Forks inherit them all.
"""

import asyncio
import gc
import os
import signal
import subprocess
import tempfile
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace

from tests.support.savings import share_routes
from wuzi.api import app
from wuzi.config import Config
from wuzi.runners import runner
from wuzi.services.node.time_source import TimeSource
from wuzi.store.db.database import Database

_WORKER = "wuzi.runners.worker"


class _ForkedWorker:
    """As much of a `subprocess.Popen` as a `Runner` uses."""

    def __init__(self):
        (its_input, questions), (answers, its_output) = os.pipe(), os.pipe()
        self.pid, self._status = os.fork(), None
        if self.pid == 0:
            try:
                os.setsid()
                os.dup2(its_input, 0)
                os.dup2(its_output, 1)
                for descriptor in its_input, questions, answers, its_output:
                    os.close(descriptor)
                import_module(_WORKER).main()
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        os.close(its_input)
        os.close(its_output)
        self.stdin, self.stdout = os.fdopen(questions, "wb"), os.fdopen(answers, "rb")

    def kill(self):
        if self._status is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self):
        self._status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        return self._status


def fork_engine_worker():
    """Call this before the server has threads. The fork is its first worker. Any other starts as usual."""
    spare = [_ForkedWorker()]

    def start(command, **options):
        return spare.pop() if spare and command[-1] == _WORKER else subprocess.Popen(command, **options)

    runner.subprocess = SimpleNamespace(Popen=start, PIPE=subprocess.PIPE)


async def _open_an_app(url):
    time = TimeSource()
    async with app.open_app(Config(database_url=url, computer=False), Database(url), time):
        await time.stop()


def _warm_up():
    # Each fork gets the environment of its own test. This one is from whichever test came first.
    for name in [name for name in os.environ if name.startswith("WUZI_") and name != "WUZI_CACHE_DIR"]:
        del os.environ[name]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as for any worker
    for module in "wuzi.cli", "wuzi.api.server", "psycopg", "sqlalchemy.dialects.postgresql", "uvloop":
        import_module(module)
    import_module(_WORKER).warm_up()

    build = app._build
    app._build = lambda *arguments: share_routes(build(*arguments))
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_open_an_app(f"sqlite:///{folder}/wuzi.db"))
    # A fork would inherit the locks that another thread holds.
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
    gc.collect()
    gc.freeze()  # or each fork's first collection would copy every page


_warm_up()
