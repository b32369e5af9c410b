import shutil
import ssl
import subprocess

import certifi
import pytest

from tests.client.relays import Relay, forget_proxies, resolve_only_loopback
from tests.client.test_proxy import play_a_move
from wuzi_client import Rest, UntrustedCertificate

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="Install openssl, to make certificates.")


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """A private authority in `trusted/ca.pem`, and a certificate from it for wuzi.test and 127.0.0.1."""
    folder = tmp_path_factory.mktemp("certificates")
    (folder / "trusted").mkdir()
    new = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for command in (
        f"{new} -subj /CN=Club -keyout ca.key -out trusted/ca.pem -addext keyUsage=keyCertSign",
        f"{new} -subj /CN=wuzi.test -keyout server.key -out server.pem -CA trusted/ca.pem -CAkey ca.key"
        " -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:wuzi.test,IP:127.0.0.1",
        "rehash trusted",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def server_tls(certificates):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificates / "server.pem", certificates / "server.key")
    return context


@pytest.fixture
async def port(site, server_tls):
    """The site behind TLS."""
    async with Relay(site.port).serving("plain", server_tls) as port:
        yield port


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch):
    forget_proxies(monkeypatch)
    resolve_only_loopback(monkeypatch)
    for name in "SSL_CERT_FILE", "SSL_CERT_DIR":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("store", ["SSL_CERT_FILE", "SSL_CERT_DIR", "both", "system", "bundle"])
async def test_rest_and_the_socket_trust_an_authority_in_any_store(port, certificates, monkeypatch, store):
    authority = str(certificates / "trusted/ca.pem")
    if store == "SSL_CERT_FILE":
        monkeypatch.setenv(store, authority)
    elif store == "system":
        monkeypatch.setattr(
            ssl.SSLContext, "load_default_certs", lambda it, *_: it.load_verify_locations(authority)
        )
    elif store == "bundle":
        monkeypatch.setattr(certifi, "where", lambda: authority)
    else:
        monkeypatch.setenv("SSL_CERT_DIR", str(certificates / "trusted"))
    if store == "both":
        monkeypatch.setenv("SSL_CERT_FILE", certifi.where())
    await play_a_move(f"https://127.0.0.1:{port}")


@pytest.mark.parametrize("scheme", ["socks5", "http", "https"])
async def test_tls_passes_through_a_proxy_and_still_checks_the_name(
    port, certificates, server_tls, monkeypatch, scheme
):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "trusted/ca.pem"))
    kind, tls = "socks" if scheme == "socks5" else "http", server_tls if scheme == "https" else None
    async with Relay(port).serving(kind, tls) as proxy_port:
        monkeypatch.setenv("https_proxy", f"{scheme}://127.0.0.1:{proxy_port}")
        await play_a_move("wuzi.test")
        with pytest.raises(UntrustedCertificate, match="Hostname mismatch"):
            await play_a_move("other.test")


async def test_an_unknown_authority_is_refused_with_advice(port):
    advice = r"\ACannot reach https://127.*not trusted \(unable to get local issuer.*SSL_CERT_FILE\.\Z"
    with pytest.raises(UntrustedCertificate, match=advice):
        await play_a_move(f"https://127.0.0.1:{port}")


@pytest.mark.parametrize(("file", "cause"), [("none.pem", "No such file"), ("ca.key", "no PEM certificate")])
async def test_a_bad_certificate_file_is_named_but_only_where_it_matters(
    site, certificates, monkeypatch, file, cause
):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / file))
    with pytest.raises(UntrustedCertificate, match=f"Cannot use SSL_CERT_FILE .*{file}.*{cause}"):
        Rest("https://127.0.0.1")
    await play_a_move(site.url)
