"""What a server's processes and its PostgreSQL have used so far. The database must be on this machine."""

import os
import time
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple

import psycopg

# Only a transaction that writes takes an id.
_WRITTEN = """
SELECT pg_backend_pid(), pg_snapshot_xmax(pg_current_snapshot())::text::bigint,
       (pg_current_wal_insert_lsn() - '0/0')::bigint,
       (SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables)
"""


@dataclass(frozen=True)
class Usage:
    """CPU is in seconds. PostgreSQL's, its commits and its WAL are of all its databases."""

    seconds: float
    server_cpu: float
    engine_cpu: float
    postgres_cpu: float
    generator_cpu: float
    commits: float
    wal_bytes: float
    table_bytes: float

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(*(mine - theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def __truediv__(self, divisor: float) -> "Usage":
        return Usage(*(value / divisor for value in astuple(self)))


class _Process(NamedTuple):
    parent: int
    nice: int
    # With that of its children that have ended.
    cpu: float


def usage(server_pid: int, url: str) -> Usage:
    """The engine's processes are those that run at a lower priority than the server."""
    with psycopg.connect(url) as connection:
        ((backend, *written),) = connection.execute(_WRITTEN)
        processes = _processes()
    if backend not in processes:
        raise RuntimeError("PostgreSQL's processes cannot be seen from here, so their CPU cannot be read.")
    ours, nice = _family(processes, server_pid), processes[server_pid].nice
    return Usage(
        time.perf_counter(),
        sum(process.cpu for process in ours if process.nice <= nice),
        sum(process.cpu for process in ours if process.nice > nice),
        sum(process.cpu for process in _family(processes, processes[backend].parent)),
        time.process_time(),
        *written,
    )


def _processes() -> dict[int, _Process]:
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            fields = (folder / "stat").read_text().rpartition(")")[2].split()
            cpu = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            found[int(folder.name)] = _Process(int(fields[1]), int(fields[16]), cpu)
    return found


def _family(processes: dict[int, _Process], pid: int) -> list[_Process]:
    children = [child for child, process in processes.items() if process.parent == pid]
    return [processes[pid], *(each for child in children for each in _family(processes, child))]
