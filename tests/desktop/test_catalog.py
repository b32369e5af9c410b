"""The new-game form offers what the server's catalog lists, as far as this release knows it."""

import asyncio
import json
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import httpx
import pytest
from PySide6.QtWidgets import QComboBox

from tests.client.other_release import other_release
from wuzi.rules import Opening, Rule, Settings, TimeControl
from wuzi_client.desktop.catalog import builtin_catalog
from wuzi_client.desktop.system.preferences import PreferenceFile


@pytest.fixture
def with_catalog(server, launch):
    """A window on a server whose catalog has passed through `change`. None takes the route away."""
    threads, started, done = [], Future(), threading.Event()

    async def serve(change):
        async with httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
            site = SimpleNamespace(http=http, port=server.port)
            async with other_release(
                site, lambda path, body: change(body) if path.endswith("/catalog") else body
            ) as other:
                started.set_result(other.url)
                await asyncio.to_thread(done.wait)

    def with_catalog(change, **preferences):
        threads.append(threading.Thread(target=asyncio.run, args=[serve(change)]))
        threads[0].start()
        return launch(server=started.result(60), **preferences)

    yield with_catalog
    done.set()
    threads[0].join()


def options_of(person, name):
    select = person.find(QComboBox, name)
    return [select.itemText(index) for index in range(select.count())]


def test_the_form_follows_a_later_servers_catalog(with_catalog):
    def later(catalog):
        freestyle, casual = catalog["rules"][0], catalog["presets"][0]
        return catalog | {
            "rules": [freestyle | {"id": "pente"}, freestyle, {"id": "go", "fouls_for": ["red"]}],
            "openings": [catalog["openings"][0], {"id": "tengen", "swaps": True, "sizes": [19]}],
            "presets": [casual | {"id": "pente", "rule": "pente"}, casual | {"size": 19}],
            "sizes": [13, 19],
            "clocks": [{"id": "7+7", "initial": 420, "increment": 7}],
            "defaults": catalog["defaults"] | {"size": 19, "clock": "7+7"},
        }

    person = with_catalog(later, wishes={"preset": "custom", "rule": "renju", "size": 15, "clock": "3+2"})
    assert [options_of(person, name) for name in ("Rule", "Opening", "Board")] == [
        ["Freestyle"],
        ["Free"],
        ["13×13", "19×19"],
    ]
    assert not {"Gomoku", "3+2"} & set(person.texts())
    person.press("Freestyle", "Two on this device")
    person.sees("Freestyle · 19×19 · 7+7 · Casual")


def test_a_server_without_the_route_is_taken_to_have_the_usual_games(with_catalog):
    person = with_catalog(lambda _: None)
    person.press("Renju RIF", "5+3", "Two on this device")
    person.sees("Renju · RIF · 5+3 · Casual")


def test_options_stored_by_the_first_release_keep_their_meaning_and_their_keys(tmp_path):
    stored = {
        "preset": "custom",
        "rule": "renju",
        "opening": "swap2",
        "fouls": "claim",
        "size": 19,
        "seat": 1,
        "clock": "custom",
        "minutes": 1.5,
        "increment": 2,
        "rated": True,
        "bots": True,
        "fallback": False,
        "level": "rapfi",
        "opener": 1,
        "answerer": 2,
    }
    (path := tmp_path / "preferences.json").write_text(json.dumps({"wishes": stored}))
    file, catalog = PreferenceFile(path), builtin_catalog()
    options = file.current.game_options
    wanted = Settings(Rule.RENJU, 19, Opening.SWAP2, "claim", TimeControl(90, 2))
    assert options.resolved(catalog).settings(catalog) == wanted
    rated = options.changed(clock="none").resolved(catalog, may_be_rated=True)
    assert (rated.rated, rated.size, rated.seat, rated.clock) == (True, 15, None, "10+0")
    file.change(game_options=options.changed(size=13))
    file.close()
    assert json.loads(path.read_text()) == {"wishes": stored | {"size": 13, "days": 0}}
