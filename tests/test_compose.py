"""The Compose file and its proxy, as far as they can be tried without Docker's engine."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager

import httpx
import pytest

from tests.support.machine import ROOT, free_port, missing, server_program
from tests.support.player import PATIENCE, Match, guests_at
from tests.support.site import Site
from wuzi.config import Config, LimitSettings


def compose_command():
    for command in ["docker-compose"], ["docker", "compose"]:
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            return command
    return missing("Docker Compose", "Install it (apt install docker-compose).")


def test_the_compose_file_is_valid_and_passes_on_every_setting(tmp_path):
    names = {*Config.model_fields, *(f"limits_{name}" for name in LimitSettings.model_fields)}
    names -= {"host", "port", "database_url", "redis_url", "limits", "log_level"}
    variables = sorted(f"WUZI_{name.upper()}" for name in names)
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text("".join(f"{name}=mine\n" for name in variables) + "WUZI_PORT=9000\n")
    printed = subprocess.check_output(
        [*compose_command(), "--profile", "cluster", "config"],
        cwd=tmp_path,
        env=os.environ | {"WUZI_LOG_LEVEL": "mine"},
        text=True,
    )
    services = dict(re.findall(r"^  (\w+):\n((?:    .*\n)+)", printed, re.MULTILINE))
    for service, fixed in ("wuzi", set()), ("node1", {"WUZI_TRUSTED_PROXIES"}):
        passed = set(re.findall(r"(\w+): mine", services[service]))
        assert passed == {*variables, "WUZI_LOG_LEVEL"} - fixed, "list each setting in docker-compose.yml"
        assert "WUZI_PORT" not in services[service]
    assert "- nodes\n" in services["node1"]


class NameServer(asyncio.DatagramProtocol):
    """In place of Docker's: every name has the `addresses`."""

    addresses = ()

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, asker):
        head = query[:2] + bytes([0x81, 0x80, 0, 1, 0, len(self.addresses), 0, 0, 0, 0])
        answer = bytes.fromhex("c00c 0001 0001 00000258 0004")  # the asked name, type A, good for 600 s
        answers = b"".join(answer + socket.inet_aton(address) for address in self.addresses)
        self.transport.sendto(head + query[12:] + answers, asker)


@asynccontextmanager
async def proxy(folder, node_port, names):
    loop, port = asyncio.get_running_loop(), free_port()
    udp, _ = await loop.create_datagram_endpoint(lambda: names, local_addr=("127.0.0.1", 0))
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    text = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in {
        "127.0.0.11": f"127.0.0.1:{udp.get_extra_info('sockname')[1]}",
        "listen 8000": f"listen 127.0.0.1:{port}",
        "nodes:8000": f"nodes:{node_port}",
        "http {": "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds),
    }.items():
        assert old in text
        text = text.replace(old, new)
    (folder / "nginx.conf").write_text(text)
    options = f"daemon off; master_process off; pid {folder}/pid;"
    process = await asyncio.create_subprocess_exec(
        server_program("nginx"), "-c", folder / "nginx.conf", "-e", folder / "log", "-g", options
    )
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        await process.wait()
        udp.close()


async def until_status(http, status):
    async with asyncio.timeout(PATIENCE):
        while True:
            try:
                if (await http.get("/readyz")).status_code == status:
                    return
            except httpx.ConnectError:
                pass
            await asyncio.sleep(0.1)


@pytest.mark.slow
async def test_the_proxy_finds_a_node_at_a_new_address_and_passes_over_a_dead_one(sqlite_url, tmp_path):
    site, names = Site(sqlite_url), NameServer()
    await site.start()
    names.addresses = ["127.0.0.2"]
    with socket.socket() as dead:
        dead.bind(("127.0.0.2", site.port))  # it does not listen, so connections are refused
        async with (
            proxy(tmp_path, site.port, names) as url,
            httpx.AsyncClient(base_url=url, trust_env=False) as http,
        ):
            await until_status(http, 502)
            names.addresses = ["127.0.0.2", "127.0.0.1"]
            await until_status(http, 200)
            assert {(await http.get("/readyz")).status_code for _ in range(20)} == {200}
            assert (await http.get("/api/v1/games", params={"limit": 0})).status_code == 422
            match = await Match.between(*await guests_at(url, 2), Match.BLACK_WINS)
            assert (await match.view())["result"] == {"winner": 0, "reason": "five"}
            for player in match.seats:
                await player.socket.close()
    await site.stop()
