"""Programs keep working: nothing that a release offered goes, and its clients can parse what they get."""

import pytest

from tests.promises.releases import differences
from tests.promises.surfaces import commands, operating, protocol, python

_GROW_THE_PROTOCOL = (
    "Keep what was released, and put new meaning in a new route, message type or optional field."
    " Released clients ignore those, but fail on a new value, or a null, in a field that they know."
)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def test_routes_pages_and_metrics(release, site):
    routes = protocol.routes((await site.http.get("/openapi.json")).json())
    release.check(protocol.broken_routes(release.read("routes"), routes), _GROW_THE_PROTOCOL)

    pages = {
        path: await site.http.get(path.replace("{", "").replace("}", "")) for path in release.read("pages")
    }
    release.check(
        [f"{path} answers {page.status_code}" for path, page in pages.items() if page.status_code >= 400],
        "People have links to it. Keep the address, as a redirect if need be.",
    )

    released, metrics = release.read("operating")["metrics"], await operating.metrics(site)
    release.check(differences(released, metrics, "metrics"), "Dashboards use it. Add a new metric beside it.")


def test_socket_messages(release):
    release.check(protocol.broken_messages(release.read("messages"), protocol.messages()), _GROW_THE_PROTOCOL)


def test_error_codes_and_their_statuses(release):
    release.check(
        differences(release.read("error_codes"), protocol.error_statuses(), "errors"),
        "Programs act on codes and statuses. Keep them, and add a new code for a new cause.",
    )


def test_the_same_game_settings_go_together(release):
    release.check(
        protocol.broken_game_settings(release.read("game_settings")),
        "Released clients check settings as they parse them. Put a new kind of game in a new field.",
    )


def test_commands_and_flags(release):
    release.check(
        commands.broken_commands(release.read("commands"), commands.commands()),
        "Scripts use it. Keep the old spelling as an alias, and give a new flag or argument a default.",
    )


def test_environment_variables(release):
    release.check(
        operating.broken_variables(release.read("operating")["variables"]),
        "Servers are set up with it. Keep the old name as an alias, and keep taking its values.",
    )


def test_python_names(release):
    release.check(
        python.broken_python_names(release.read("python"), python.python_names()),
        "Programs use it. Keep the old name as an alias, and add parameters last, with defaults.",
    )
