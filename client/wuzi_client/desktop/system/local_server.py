"""The `wuzi serve` behind offline play. Its methods run on the asyncio loop."""

import asyncio
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import PIPE
from typing import BinaryIO

from wuzi.system.programs import is_program
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.system.files import change_entries, read_entries
from wuzi_client.errors import WuziError
from wuzi_client.rest import Rest

_START_WITHIN, _STOP_WITHIN = 120, 10
# Any other WUZI_ variable is meant for a server that the user starts by hand, so it is not passed on.
_INHERITED = "WUZI_COMPUTER", "WUZI_COMPUTER_WORKERS", "WUZI_LOG_LEVEL"


@dataclass(frozen=True, slots=True)
class Hosting:
    """The engines' paths by their names, and whether the local network is let in."""

    engines: dict[str, str] = field(default_factory=dict)
    is_shared: bool = False


class LocalServer:
    """Whichever window holds the lock in the folder runs the server. Other windows connect to it."""

    def __init__(self, folder: Path, hosting: Hosting) -> None:
        self.hosting = hosting
        self._folder = folder
        self._state_file = folder / "server.json"
        self._lock: BinaryIO | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._url: str | None = None
        self._one_at_a_time = asyncio.Lock()

    async def ensure(self) -> str:
        """Return the server's address, starting it if need be."""
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(_START_WITHIN):
                    while not self._take_lock():
                        if url := await self._other_windows():
                            return url
                        await asyncio.sleep(0.2)
                    if self._url and self._process and self._process.returncode is None:
                        return self._url
                    return await self._start(self.hosting)
            except OSError as error:
                raise LocalError("no_local_server", cause=error.strerror or type(error).__name__) from error

    async def restart(self, hosting: Hosting) -> None:
        """Restart with new settings. If that fails, the next `ensure` starts the server with the old ones."""
        async with self._one_at_a_time:
            if not self._lock:
                raise LocalError("other_window")
            await self._start(hosting)
            self.hosting = hosting

    async def stop(self) -> None:
        async with self._one_at_a_time:
            await self._end_process()
            if self._lock:
                self._lock.close()
            self._lock, self.hosting = None, Hosting(self.hosting.engines)

    def _take_lock(self) -> bool:
        if not self._lock:
            file = (self._folder / "server.lock").open("ab")
            try:
                _lock(file)
                self._lock = file
            except (BlockingIOError, PermissionError):
                file.close()
        return self._lock is not None

    @property
    def _last_port(self) -> int:
        port = read_entries(self._state_file).get("port")
        return port if isinstance(port, int) else 0

    async def _other_windows(self) -> str | None:
        if port := self._last_port:
            with suppress(WuziError):
                async with Rest(f"http://127.0.0.1:{port}") as rest:
                    await rest.me()
                    return rest.url
        return None

    async def _start(self, hosting: Hosting) -> str:
        # The same port as before keeps invite links, and friends' connections, working.
        for wanted in dict.fromkeys([self._last_port, 0]):
            await self._end_process()
            if port := await self._launch(hosting, wanted):
                change_entries(self._state_file, {"port": port})
                self._url = f"http://127.0.0.1:{port}"
                return self._url
        await self._end_process()
        said = (self._folder / "server.log").read_text("utf-8", "replace").strip()
        raise LocalError("no_local_server", cause=said.rpartition("\n")[2].removeprefix("wuzi: "))

    async def _launch(self, hosting: Hosting, port: int) -> int | None:
        assert self._lock
        command = [sys.executable, "-m", "wuzi", "serve", "--attached", f"--port={port}"]
        command += ["--database-url=sqlite:///games.db"]
        command += [f"--host={'0.0.0.0' if hosting.is_shared else '127.0.0.1'}"]
        command += [f"--engine={name}={path}" for name, path in hosting.engines.items() if is_program(path)]
        environment = {
            name: value
            for name, value in os.environ.items()
            if name in _INHERITED or not name.startswith("WUZI_")
        }
        with (self._folder / "server.log").open("wb") as log:
            self._process = await asyncio.create_subprocess_exec(
                *command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=log,
                cwd=self._folder,
                env=environment | {"PYTHONIOENCODING": "utf-8"},
                # If the window is killed, the lock then lasts until the server has let go of the database.
                pass_fds=[] if os.name == "nt" else [self._lock.fileno()],
            )
        assert self._process.stdout
        ready = re.search(rb"http://[\d.]+:(\d+)", await self._process.stdout.readline())
        return int(ready[1]) if ready else None

    async def _end_process(self) -> None:
        self._url = None
        if process := self._process:
            assert process.stdin
            process.stdin.close()
            try:
                await asyncio.wait_for(process.wait(), _STOP_WITHIN)
            except TimeoutError:
                process.kill()
                await process.wait()
            self._process = None


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
