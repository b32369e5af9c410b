"""What a large library costs on Linux, and that it grows linearly. docs/records.md holds the figures."""

import argparse
import asyncio
import gzip
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import httpx

from costly.libraries import library
from load import servers

LENGTHS = 2_000_000, 20_000_000
MOST_GROWTH = 12
PARTS, DEEPEST = 200, 30
# `wuzi`, which then prints what it has used.
MEASURED_COMMAND = """
import atexit, time
from wuzi.cli import main
from wuzi.system.memory import peak_memory
atexit.register(lambda: print(time.process_time(), peak_memory()))
main()
"""


class Cost(NamedTuple):
    """Seconds of CPU time, and the most bytes that one process held."""

    seconds: float
    memory: int

    def __str__(self) -> str:
        return f"{self.seconds:5.1f} s {self.memory / 2**20:4.0f} MB"


def convert(content: bytes) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.lib")).write_bytes(content)
        command = sys.executable, "-c", MEASURED_COMMAND, "convert", path, "-o", path.with_suffix(".sgf")
        seconds, memory = subprocess.run(command, capture_output=True, check=True).stdout.split()
    return Cost(float(seconds), int(memory))


class Site:
    def __init__(self, server: servers.Server, http: httpx.AsyncClient) -> None:
        self._server, self._http = server, http

    async def call(
        self, method: str, path: str, body: bytes | dict[str, object] | None = None
    ) -> httpx.Response:
        content, json = (body, None) if isinstance(body, bytes) else (None, body)
        return (await self._http.request(method, path, content=content, json=json)).raise_for_status()

    async def cost(self, request: Awaitable[httpx.Response]) -> tuple[Cost, httpx.Response]:
        """With the workers, but not PostgreSQL. Its memory is the most since the process started."""
        before = sum(each.cpu_seconds for each in self._processes())
        response = await request
        peak = max(map(_peak_memory, self._processes()))
        return Cost(sum(each.cpu_seconds for each in self._processes()) - before, peak), response

    async def parts(self, chapter: str) -> str:
        """Walks down random lines, and asks for each position as the browser does."""
        chance, path, sizes, waits = random.Random(0), list[str](), list[int](), list[float]()
        before = self._server.cpu_seconds
        for _ in range(PARTS):
            began = time.perf_counter()
            response = await self.call("POST", f"{chapter}/view", {"path": path})
            waits.append(time.perf_counter() - began)
            sizes.append(len(response.content))
            ways = response.json()["continuations"]
            path = [*path, chance.choice(ways)["step"]] if ways and len(path) < DEEPEST else []
        cpu = (self._server.cpu_seconds - before) / PARTS
        return (
            f"{statistics.median(sizes) / 1000:.1f} KB (at most {max(sizes) / 1000:.0f}), "
            f"{1000 * cpu:.0f} ms of CPU, {1000 * statistics.median(waits):.0f} ms to answer"
        )

    def _processes(self) -> list[servers.Server]:
        pid = self._server.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [servers.Server(each, 0) for each in (pid, *map(int, children))]


def _peak_memory(process: servers.Server) -> int:
    return 1024 * int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0])


async def on_server(content: bytes, url: str) -> tuple[dict[str, Cost], str]:
    """The costs, and what else there is to say. The server is new, and has the default limits on work."""
    async with (
        servers.wuzi_on(url) as server,
        httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{server.port}/api/v1", trust_env=False, timeout=300
        ) as http,
    ):
        site = Site(server, http)
        session = await site.call("POST", "/users", {"name": "ada", "password": "correct horse"})
        http.headers["Authorization"] = f"Bearer {session.json()['token']}"
        study = "/studies/" + (await site.call("POST", "/studies", {"name": "Library"})).json()["id"]
        upload, added = await site.cost(site.call("POST", f"{study}/import", content))
        part = await site.parts(f"{study}/chapters/{added.json()['chapters'][0]}")
        export, sgf = await site.cost(site.call("GET", f"{study}/record"))
        again, _ = await site.cost(site.call("POST", f"{study}/import", gzip.compress(sgf.content, 6)))
    sizes = f"{added.json()['study']['bytes'] / 1e6:.1f} MB stored, {len(sgf.content) / 1e6:.1f} MB of SGF"
    costs = {"upload": upload, "export": export, "upload of that SGF, gzipped": again}
    return costs, f"{sgf.content.count(b';'):,} nodes, {sizes}. One part: {part}"


def measure(content: bytes, postgres: str | None) -> tuple[dict[str, Cost], str]:
    with ExitStack() as stack:
        if postgres:
            url = stack.enter_context(servers.scratch_database(postgres, "libraries"))
        else:
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/wuzi.db"
        costs, remarks = asyncio.run(on_server(content, url))
    return {"wuzi convert to SGF": convert(content)} | costs, remarks


def main(lengths: list[int], postgres: str | None) -> list[str]:
    """What fell short."""
    failures = list[str]()
    for kind in "bare moves", "labels":
        results = [measure(library(length, labeled=kind == "labels"), postgres) for length in lengths]
        print(f"{kind:30}", *(f"{length:15,}" for length in lengths), sep="  ")
        for job, least in results[0][0].items():
            print(f"  {job:28}", *(costs[job] for costs, _ in results), sep="  ")
            most = results[-1][0][job]
            if max(most.seconds / least.seconds, most.memory / least.memory) > MOST_GROWTH:
                failures.append(f"With {kind}, {job} grew more than {MOST_GROWTH} times.")
        for length, (_, remarks) in zip(lengths, results, strict=True):
            print(f"  {length:,} bytes: {remarks}", flush=True)
    return failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", help="a server's URL, without a database. The default is SQLite")
    parser.add_argument("lengths", nargs="*", type=int, default=LENGTHS, metavar="BYTES")
    options = parser.parse_args()
    sys.exit("\n".join(main(options.lengths, options.postgres)) or None)
