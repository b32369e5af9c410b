"""A throwaway PostgreSQL server."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path

import psycopg

from tests.support.databases import migrated
from tests.support.machine import free_port, memory_folder, missing


class Postgres:
    def __init__(self, port, start, kill, folder):
        self.start, self.kill, self._folder = start, kill, folder
        self._address = f"postgresql://wuzi@127.0.0.1:{port}"
        self._numbers = itertools.count()
        self._made = []
        # Since version 15 a template is copied through the log unless told otherwise, for twice the work.
        version = float(Path(folder, "data/PG_VERSION").read_text())
        self._strategy = "STRATEGY FILE_COPY" if version >= 15 else ""

    def execute(self, statement):
        with psycopg.connect(f"{self._address}/postgres", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, *, empty=False):
        """With its tables made, which saves most of a quick test's time."""
        name = f"test{next(self._numbers)}"
        self._made.append(name)
        return self._copy("template0" if empty else self._migrated, name)

    def drop_databases(self):
        while self._made:
            self.execute(f"DROP DATABASE IF EXISTS {self._made.pop()} WITH (FORCE)")

    def _copy(self, template, name):
        self.execute(f"CREATE DATABASE {name} TEMPLATE {template} {self._strategy}")
        return f"{self._address}/{name}"

    @cached_property
    def _migrated(self):
        migrated(self._copy("template0", "migrated"))
        return "migrated"

    @contextmanager
    def frozen(self):
        """It keeps its connections open, and answers nothing."""
        leader = int(Path(self._folder, "data/postmaster.pid").read_text().split()[0])
        os.kill(leader, signal.SIGSTOP)
        family = [leader, *map(int, subprocess.check_output(["pgrep", "-P", str(leader)]).split())]

        def send(number):
            for pid in family:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        send(signal.SIGSTOP)
        try:
            yield
        finally:
            send(signal.SIGCONT)

    @contextmanager
    def away(self, url):
        """Cut every connection to a database, and refuse new ones."""
        name = url.rpartition("/")[2]
        self.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        self.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        yield
        self.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        missing(
            "PostgreSQL", "Install it (apt install postgresql, brew install postgresql) with initdb on PATH."
        )
    return Path(initdb).resolve().parent


@contextmanager
def throwaway_postgres():
    programs, port = _programs(), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root
    with tempfile.TemporaryDirectory(prefix="wuzi-postgres-", dir=memory_folder()) as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=wuzi", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        # A zone other than UTC shows up any timestamp that is handled as local time.
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off -c timezone=Asia/Shanghai"
        start = partial(run, "pg_ctl", "start", "--wait", "--log", f"{folder}/log", "-o", options)
        # It writes nothing more, and recovers from its log at the next start.
        kill = partial(run, "pg_ctl", "stop", "--mode=immediate")
        start()
        try:
            yield Postgres(port, start, kill, folder)
        finally:
            with suppress(subprocess.CalledProcessError):
                kill()
