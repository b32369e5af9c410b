"""Which proxy leads to a server. httpx and websockets would each read the settings in their own way."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import httpx

from wuzi_client.errors import ProxyFailed

# A SOCKS proxy always looks the server's name up itself, since local DNS is often what its user must avoid.
_SCHEMES = {"http": "http", "https": "https", "socks": "socks5h", "socks5": "socks5h", "socks5h": "socks5h"}
_DEFAULT_PORTS = {"http": 80, "https": 443, "socks5h": 1080}


@dataclass(frozen=True, slots=True)
class Proxy:
    """`url` is in a form that both libraries accept. `setting` names it in errors, without the password."""

    url: str = field(repr=False)
    setting: str


def choose_proxy(server_url: str) -> Proxy | None:
    """The proxy that the environment or the system sets for a server, or None to connect directly."""
    server, settings = httpx.URL(server_url), getproxies()
    key = next((key for key in (server.scheme, "all", "socks") if settings.get(key, "").strip()), None)
    if key is None or _is_loopback(server.host) or _is_exempt(server, settings.get("no", "")):
        return None
    address, setting = settings[key].strip(), _describe(key, settings[key])
    # Python reports a system-wide SOCKS proxy as http:// on macOS, and as socks4:// on Windows.
    if key == "socks":
        address = re.sub(r"^(http://|(?!\w+://))", "socks://", address, count=1)
    elif address.replace("socks4://", "socks://") == settings.get("socks"):
        address = settings["socks"]
    return Proxy(_normalize(address, setting), setting)


def _is_loopback(host: str) -> bool:
    return bool(re.fullmatch(r"localhost|127\.[0-9.]+|::1", host))


def _is_exempt(server: httpx.URL, no_proxy: str) -> bool:
    """The standard library knows names and the system's own list, but not networks or wildcards."""
    for entry in no_proxy.lower().replace(",", " ").split():
        bare = entry.rpartition("://")[2]
        if fnmatchcase(server.host, bare) or bare == server.netloc.decode():
            return True
        with suppress(ValueError):
            if ip_address(server.host) in ip_network(re.sub(r"[][]", "", bare), strict=False):
                return True
    return bool(proxy_bypass(server.netloc.decode()))


def _describe(key: str, value: str) -> str:
    names = (name for name in os.environ if name.lower() == f"{key}_proxy" and os.environ[name] == value)
    without_password = re.sub(r"^(\s*\w+://)?.*@", r"\1***@", value, flags=re.DOTALL)
    return f"{next(names, 'the system proxy')} ({without_password!r})"


def _normalize(address: str, setting: str) -> str:
    with suppress(httpx.InvalidURL, UnicodeError):
        url = httpx.URL(address if "://" in address else f"http://{address}")
        if url.scheme not in _SCHEMES:
            raise ProxyFailed(f"Cannot use {setting}: a proxy must be http://, https:// or socks5://.")
        scheme, host = _SCHEMES[url.scheme], url.raw_host.decode()
        port = _DEFAULT_PORTS[scheme] if url.port is None else url.port
        if re.fullmatch(r"[\w.:-]+", host) and 0 < port < 65536:
            login = f"{quote(url.username, safe='')}:{quote(url.password, safe='')}@" if url.userinfo else ""
            return f"{scheme}://{login}{f'[{host}]' if ':' in host else host}:{port}"
    raise ProxyFailed(f"Cannot use {setting}: write it like socks5://127.0.0.1:1080.")
