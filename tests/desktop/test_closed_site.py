import httpx
import pytest

from tests.support.process import ServerProcess
from tests.support.scene import PASSWORD


@pytest.mark.slow
def test_a_closed_site_asks_for_a_sign_in_and_then_opens_the_link(launch, sqlite_url, monkeypatch):
    with ServerProcess(sqlite_url) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        http.post("/api/v1/users", json={"name": "ada", "password": PASSWORD})
        event = http.post("/api/v1/tournaments", json={"name": "Cup", "format": "swiss"}).json()
        server.stop()
        for name in "GUESTS", "REGISTRATION", "CHAT":
            monkeypatch.setenv(f"WUZI_{name}", "off")
        monkeypatch.setenv("WUZI_SITE_NAME", "<b>Riverside</b>")
        server.start()

        person = launch(server=server.url)
        person.sees("This site takes no guests")
        assert person.window.windowTitle() == "<b>Riverside</b>"
        assert "Register" not in person.texts()
        person.connect(f"{server.url}/tournaments/{event['id']}")
        person.until(lambda: not person.dialog())
        person.press("Sign in")
        person.sees("Ask your teacher")
        person.fill("Name", "ada")
        person.fill("Password", PASSWORD, enter=True)
        person.sees("Cup")
        person.press("Cancel", "Sign out")
        person.sees("This site takes no guests")
