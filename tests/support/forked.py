"""The `wuzi` command in a process of its own, forked from one that has already imported the server.

Those imports take about two seconds, which is nearly all of the time that a server needs to start.
"""

import multiprocessing
import os
import sys
from multiprocessing.connection import Connection

_FORK_SERVER = multiprocessing.get_context("forkserver")
_FORK_SERVER.set_forkserver_preload(
    ["wuzi.cli", "wuzi.api.app", "wuzi.api.server", "aiosqlite", "psycopg", "uvloop"]
)


class ForkedWuzi:
    """Used like a `subprocess.Popen` whose output is a pipe and whose errors go to a file."""

    def __init__(self, arguments, *, stderr, prepare=None):
        reader, writer = os.pipe()
        self.stdout = os.fdopen(reader)
        # A Connection is how multiprocessing hands a file descriptor to a child.
        with Connection(writer) as out, Connection(os.dup(stderr.fileno())) as errors:
            process = _FORK_SERVER.Process(
                target=_run, args=(list(arguments), dict(os.environ), out, errors, prepare), daemon=True
            )
            process.start()
        self._process = process
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    def wait(self, timeout=None):
        """The exit status, or None if it is still running."""
        self._process.join(timeout)
        return self._process.exitcode


def _run(arguments, environment, stdout, stderr, prepare):
    from wuzi.cli import main

    for descriptor, stream in (1, stdout), (2, stderr):
        with stream:
            os.dup2(stream.fileno(), descriptor)
    sys.stdout = os.fdopen(1, "w", closefd=False)  # the inherited one still takes it for a file
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["wuzi", *arguments]
    if prepare:
        prepare()
    main()
