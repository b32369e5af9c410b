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

from tests.support.player import Match
from tests.support.savings import share_routes, share_statements
from tests.support.site import Site
from wuzi.api import app
from wuzi.runners import runner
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


async def _rehearse(url):
    """What most tests ask of a server, so that the forks find its SQL compiled and its imports done."""
    site = Site(url)
    await site.start()
    for path in "/", "/healthz", "/assets/none.js", "/manifest.webmanifest", "/api/v1/catalog":
        await site.http.get(path)
    user, guest = await site.user("ada"), await site.guest()
    await user.ok("watch_lobby")
    await Match.between(user, guest, Match.BLACK_WINS)
    for path in "/me", "/me/inbox", "/activity", "/games":
        await site.http.get(f"/api/v1{path}", headers=user.headers)
    await site.time.advance(10_000)
    await site.stop()


def _share_work():
    build, open_database = app._build, Database.__init__

    def open_and_share(database, *arguments, **options):
        open_database(database, *arguments, **options)
        share_statements(database)

    app._build = lambda *arguments: share_routes(build(*arguments))
    Database.__init__ = open_and_share


def _warm_up():
    gc.disable()  # imports make little garbage
    # Each fork gets the environment of its own test. This one is from whichever test came first.
    for name in [name for name in os.environ if name.startswith("WUZI_") and name != "WUZI_CACHE_DIR"]:
        del os.environ[name]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as for any worker
    for module in "wuzi.cli", "wuzi.api.server", "psycopg", "sqlalchemy.dialects.postgresql", "uvloop":
        import_module(module)
    import_module("wuzi.runners.engine_answers").warm_up()

    _share_work()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_rehearse(f"sqlite:///{folder}/wuzi.db"))
    # A fork would inherit the locks that another thread holds.
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join()
    gc.collect()
    gc.freeze()  # or each fork's first collection would copy every page
    gc.enable()


_warm_up()
