"""What Windows does differently, brought about on any system."""

import asyncio
import mimetypes
import os
import select
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from pydantic import ValidationError

from tests.support.machine import ROOT
from tests.support.process import WUZI
from wuzi.api.server import listen
from wuzi.config import Config
from wuzi.runners.runner import Runner
from wuzi.system import event_loop


async def test_files_are_served_with_their_types_whatever_the_registry_says(site, monkeypatch):
    kinds = {".js": "javascript", ".css": "text/css", ".svg": "image/svg", ".html": "text/html"}
    kinds |= {".png": "image/png", ".webmanifest": "application/manifest+json"}
    mimetypes.init()
    for suffix in kinds:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("index.js")[0] == "text/plain"
    paths = {f"/assets/{file.name}": file.suffix for file in (ROOT / "server/wuzi/web/assets").iterdir()}
    paths |= {"/": ".html", "/icon-192.png": ".png", "/manifest.webmanifest": ".webmanifest"}
    for path, suffix in paths.items():
        assert kinds[suffix] in (await site.http.get(path)).headers["Content-Type"], path


def test_the_event_loop_serves_more_sockets_than_select_takes(monkeypatch):
    """With a `select` of 8, since on other systems it cannot take high descriptors at all."""

    def small_select(*arguments, real=select.select):
        if max(map(len, arguments[:3])) > 8:
            raise ValueError("too many file descriptors in select()")
        return real(*arguments)

    async def echo_on_each(pairs):
        loop = asyncio.get_running_loop()
        waiting = [asyncio.create_task(loop.sock_recv(ours, 9)) for ours, _ in pairs]
        await asyncio.sleep(0)
        for number in reversed(range(len(pairs))):
            await asyncio.to_thread(pairs[number][1].send, bytes([number]))
            assert await asyncio.wait_for(waiting[number], 30) == bytes([number])

    monkeypatch.setattr(select, "select", small_select)
    monkeypatch.setattr(event_loop, "_BATCH", 8)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        loop = event_loop.new_event_loop()
    with ExitStack() as stack, asyncio.Runner(loop_factory=lambda: loop) as runner:
        pairs = [list(map(stack.enter_context, socket.socketpair())) for _ in range(30)]
        for ours, _ in pairs:
            ours.setblocking(False)
        runner.run(echo_on_each(pairs))


def test_a_refused_port_is_explained_in_the_systems_words(monkeypatch):
    def refuse(_socket, _address):
        raise OSError(10049, "The requested address is not valid in its context.")

    monkeypatch.setattr(socket.socket, "bind", refuse)
    with pytest.raises(OSError, match=r"\] The requested address is not valid in its context$"):
        listen("127.0.0.1", 0)


def test_help_is_printed_into_a_pipe_that_holds_no_chinese():
    done = subprocess.run(
        [*WUZI, "--help"], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"online Gomoku and Renju" in done.stdout


def test_only_a_program_passes_as_an_engine(tmp_path, monkeypatch):
    for name in "notes.txt", "Rapfi.EXE":
        (tmp_path / name).touch(0o755)
    database = {"database_url": "sqlite:///wuzi.db"}
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(Config(engines=[f"Rapfi={tmp_path}/Rapfi.EXE"], **database).engines) == ["Rapfi"]
    with pytest.raises(ValidationError, match="not a program"):
        Config(engines=[f"{tmp_path}/notes.txt"], **database)


async def test_workers_get_a_process_group_that_ctrl_c_does_not_reach(monkeypatch):
    def refuse(_command, **options):
        raise OSError(options.get("creationflags"))

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        with pytest.raises(OSError, match=r"^512$"):
            Runner()


def test_the_brain_lets_go_of_standard_input_before_it_loads_numpy():
    program = """
import os, sys
def report(event, arguments):
    if event == "import" and arguments[0] == "numpy":
        os.write(1, b"free" if os.path.samestat(os.fstat(0), os.stat(os.devnull)) else b"held")
        os._exit(0)
sys.addaudithook(report)
from wuzi.gomocup.pbrain import main
main()
"""
    done = subprocess.run([sys.executable, "-c", program], input=b"START 15\n", capture_output=True)
    assert done.stdout == b"free"
