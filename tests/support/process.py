"""`wuzi serve` as users run it: a process of its own."""

import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

from tests.support.forked import ForkedWuzi

WUZI = [sys.executable, "-m", "wuzi"]


class ServerProcess:
    """Forked, which is quick. Given a `command`, such as `WUZI`, it runs that program in `cwd` instead.

    `prepare` is called in the forked process, before the server starts. The engine's worker is forked too,
    unless the server is to start its `own_pool`.
    """

    def __init__(
        self,
        database_url,
        *,
        command=None,
        cwd=None,
        computer=False,
        flags=(),
        quiet=True,
        prepare=None,
        own_pool=False,
    ):
        self._command, self._prepare = command, prepare
        self._fork_worker = computer and not own_pool
        self._arguments = ["serve", "--database-url", database_url, *flags]
        self._arguments += [] if computer else ["--no-computer"]
        self.database_url = database_url
        self.quiet = quiet
        self._cwd = cwd
        self.port = 0

    def __enter__(self):
        self._stderr = tempfile.TemporaryFile("w+")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        with self._stderr as stderr:
            stderr.seek(0)
            self.log = stderr.read()
        assert self.log == "" or not self.quiet

    def start(self):
        """Start on a free port the first time, and on the same port after that."""
        arguments = [*self._arguments, "--port", str(self.port)]
        if self._command:
            self._process = subprocess.Popen(
                [*self._command, *arguments],
                cwd=self._cwd,
                stdout=subprocess.PIPE,
                stderr=self._stderr,
                text=True,
            )
        else:
            self._process = ForkedWuzi(
                arguments, stderr=self._stderr, prepare=self._prepare, fork_worker=self._fork_worker
            )
        with self._process.stdout as stdout:
            ready = re.search(r"http://127\.0\.0\.1:(\d+)", stdout.readline())
        if not ready:
            self._stderr.seek(0)  # only now, since the server writes at this same position
            raise AssertionError(self._stderr.read())
        self.url, self.port = ready[0], int(ready[1])

    def announce(self, text):
        self.sql("INSERT INTO announcements (text) VALUES (?)", text)

    def set_role(self, name, role):
        self.sql("UPDATE users SET role = ? WHERE name = ?", role, name)

    def sql(self, statement, *values):
        """As an operator would, on SQLite."""
        with closing(sqlite3.connect(self.database_url.removeprefix("sqlite:///"))) as database, database:
            database.execute(statement, values)

    @property
    def pid(self):
        return self._process.pid

    def workers(self):
        return [int(pid) for pid in subprocess.check_output(["pgrep", "-P", str(self._process.pid)]).split()]

    def stop(self):
        self._process.terminate()
        assert self._process.wait(30) == 0

    def kill(self):
        self._process.kill()
        self._process.wait()
