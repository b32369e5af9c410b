"""The `wuzi` command in a process of its own, forked from one that has already run a server: see `warmed`."""

import multiprocessing
import os
import sys
from contextlib import chdir
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path


@cache
def _fork_server():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.support.warmed"])
    with chdir(Path(__file__).parents[2]):  # it finds that module only from there
        forkserver.ensure_running()
    return context


class ForkedWuzi:
    """Used like a `subprocess.Popen` whose output is a pipe and whose errors go to a file."""

    def __init__(self, arguments, *, stderr, prepare=None, fork_worker=False):
        reader, writer = os.pipe()
        self.stdout = os.fdopen(reader)
        # A Connection is how multiprocessing hands a file descriptor to a child.
        with Connection(writer) as out, Connection(os.dup(stderr.fileno())) as errors:
            process = _fork_server().Process(
                target=_run,
                args=(list(arguments), dict(os.environ), out, errors, prepare, fork_worker),
                daemon=True,
            )
            process.start()
        self._process = process
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    def wait(self, timeout=None):
        """The exit status, or None if it is still running."""
        self._process.join(timeout)
        return self._process.exitcode


def _run(arguments, environment, stdout, stderr, prepare, fork_worker):
    from tests.support.warmed import fork_engine_worker
    from wuzi.cli import main

    for descriptor, stream in (1, stdout), (2, stderr):
        with stream:
            os.dup2(stream.fileno(), descriptor)
    sys.stdout = os.fdopen(1, "w", closefd=False)  # the inherited one still takes it for a file
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["wuzi", *arguments]
    if fork_worker:
        fork_engine_worker()
    if prepare:
        prepare()
    main()
