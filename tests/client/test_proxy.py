import asyncio
import subprocess

import pytest

from tests.client.relays import Relay, forget_proxies, resolve_only_loopback
from tests.client.test_bot import BOT, says
from tests.support.machine import free_port
from wuzi_client import Client, Opponent, ProxyFailed, Rest, proxy, transport
from wuzi_client.proxy import choose_proxy

# Only the test's proxies know this name.
FAR = "http://wuzi.test:8000"


@pytest.fixture(autouse=True)
def _only_the_tests_proxies(monkeypatch):
    forget_proxies(monkeypatch)
    resolve_only_loopback(monkeypatch)


async def play_a_move(url):
    async with Client(url) as client:
        game = await client.play(opponent=Opponent("self"))
        await game.move("h8")
        assert (await client.rest.game(game.id)).moves == ["h8"]


@pytest.mark.parametrize(
    ("kind", "name", "value", "login"),
    [
        ("socks", "ALL_PROXY", "socks5://127.0.0.1:{}", None),
        ("socks", "all_proxy", "socks://127.0.0.1:{}/", None),
        ("socks", "http_proxy", "socks5h://me:p%40ss@127.0.0.1:{}", "me:p@ss"),
        ("http", "ALL_PROXY", "127.0.0.1:{}", None),
        ("http", "http_proxy", "http://me:p%40ss@127.0.0.1:{}", "me:p@ss"),
    ],
)
async def test_a_proxy_carries_rest_and_the_socket(site, monkeypatch, kind, name, value, login):
    relay = Relay(site.port, login)
    async with relay.serving(kind) as port:
        monkeypatch.setenv(name, value.format(port))
        monkeypatch.setenv("no_proxy", "localhost,::1,fe80::/10,10.0.0.0/8")
        await play_a_move(FAR)
    assert set(relay.asked) == {"wuzi.test"}


@pytest.mark.parametrize("value", ["socks5://127.0.0.1:{}", "gopher://?"])
async def test_a_loopback_server_is_reached_directly(site, monkeypatch, value):
    monkeypatch.setenv("ALL_PROXY", value.format(free_port()))
    await play_a_move(site.url)


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("fe80::/10", "[fe80::1]:8000", "[2001:db8::1]"),
        ("[2001:db8::1], 192.0.2.0/24", "192.0.2.7:8000", "198.51.100.1"),
        ("2001:db8::1", "[2001:db8::1]:8000", "[2001:db8::2]"),
        ("club.test", "go.club.test", "myclub.test"),
        ("*.CLUB.test 192.0.2.*", "go.club.test", "other.test"),
        ("club.test:8000", "club.test:8000", "club.test:9000"),
        ("http://club.test,,[", "club.test", "other.test"),
    ],
)
def test_no_proxy_takes_names_networks_and_wildcards(monkeypatch, no_proxy, direct, proxied):
    monkeypatch.setenv("ALL_PROXY", "socks://127.0.0.1")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    assert choose_proxy(f"http://{direct}") is None
    assert choose_proxy(f"http://{proxied}").url == "socks5h://127.0.0.1:1080"


@pytest.mark.parametrize(
    ("settings", "url"),
    [
        ({"https": "http://a:1", "http": "http://b:1", "all": "socks://c:1"}, "http://a:1"),
        ({"http": "http://b:1", "all": " SOCKS5://me@[::1]:1 "}, "socks5h://me:@[::1]:1"),
        ({"http": "http://b:1"}, None),
        ({"all": "http://a:1", "no": "localhost,*"}, None),
        ({"socks": "http://mac:1"}, "socks5h://mac:1"),
        ({"socks": "socks://windows:1", "https": "socks4://windows:1"}, "socks5h://windows:1"),
    ],
)
def test_which_setting_counts_for_an_https_server(monkeypatch, settings, url):
    monkeypatch.setattr(proxy, "getproxies", lambda: settings)
    assert getattr(choose_proxy("https://wuzi.test"), "url", None) == url


@pytest.mark.parametrize(
    "value",
    [
        "socks4://me:secret@127.0.0.1:1",
        "me:secret@127.0.0.1:port",
        "socks5://",
        "http://[::1",
        "a b",
        "a\nb",
        "a:70000",
    ],
)
def test_a_setting_that_cannot_be_used_is_named_in_one_line(monkeypatch, value):
    monkeypatch.setenv("ALL_PROXY", value)
    with pytest.raises(ProxyFailed, match=r"\ACannot use ALL_PROXY \(.*\): .*\Z") as failure:
        Rest(FAR)
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(
    ("kind", "scheme"),
    [("socks", "socks5"), ("http", "http"), ("socks", "http"), ("http", "socks5"), ("plain", "socks5")],
)
async def test_a_wrong_password_or_kind_of_proxy_is_named(site, monkeypatch, kind, scheme):
    monkeypatch.setattr(transport, "_CONNECT_SECONDS", 0.2)
    async with Relay(site.port, "me:other").serving(kind) as port:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://me:secret@127.0.0.1:{port}")
        with pytest.raises(ProxyFailed) as failure:
            await play_a_move(FAR)
    assert str(failure.value).startswith(
        f"Cannot reach {FAR} through ALL_PROXY ('{scheme}://***@127.0.0.1:{port}'): "
    )


@pytest.mark.slow
async def test_a_bot_goes_online_through_a_proxy_and_names_one_that_is_down(site, monkeypatch):
    async with Rest(site.url) as rest:
        command = *BOT, "human", "--server", FAR, f"--token={(await rest.become_guest()).token}"
    async with Relay(site.port).serving("socks") as port:
        monkeypatch.setenv("ALL_PROXY", f"socks://127.0.0.1:{port}")
        bot = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
        try:
            await says(bot, f"is online at {FAR}")
        finally:
            bot.kill()
            await bot.communicate()
    bot = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
    (line,) = (await bot.communicate())[1].decode().splitlines()
    assert f"through ALL_PROXY ('socks://127.0.0.1:{port}')" in line
