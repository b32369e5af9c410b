import asyncio
import gc
import logging
import os
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import hypothesis
import pytest

pytest.register_assert_rewrite("tests.support")

# Imports make millions of objects and little garbage, so look for it seldom until the tests are collected.
_USUAL_THRESHOLDS = gc.get_threshold()
gc.set_threshold(200_000)

from tests.support.databases import migrated  # noqa: E402
from tests.support.machine import memory_folder  # noqa: E402
from tests.support.postgres import throwaway_postgres  # noqa: E402
from tests.support.savings import hash_cheaply  # noqa: E402
from tests.support.shared_pool import SharedPool  # noqa: E402
from tests.support.site import Site  # noqa: E402
from wuzi.system.event_loop import new_event_loop  # noqa: E402

# httpcore tries this import several times for each request, and each failure would search the whole path.
if find_spec("sniffio") is None:
    sys.modules["sniffio"] = None

# The same examples in every run, and no verdict that depends on the machine's speed.
hypothesis.settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("repeatable")

_SERVER_FOLDERS = {"api", "clubs", "cluster", "homework", "moderation", "solving", "studies", "tournaments"}


def pytest_asyncio_loop_factories(item):
    """The server's tests run on its own quicker loop. The rest keep asyncio's, as users' programs do."""
    if item.path.parent.name in _SERVER_FOLDERS:
        return {"uvloop": new_event_loop}
    return {"asyncio": asyncio.new_event_loop}


def pytest_collection_modifyitems(items):
    # The longest tests go first, or the other workers would end up waiting for them.
    items.sort(key=lambda item: item.path.name != "test_packaging.py")


def pytest_collection_finish():
    gc.freeze()  # or every full garbage collection would walk Qt, Numba and all else that is imported
    gc.set_threshold(*_USUAL_THRESHOLDS)


@pytest.fixture(scope="session", autouse=True)
def _cheap_password_hashes():
    """Servers in their own processes pay the whole cost, but for those of the browser's tests."""
    hash_cheaply()


@pytest.fixture(autouse=True)
def _no_settings_from_the_shell(monkeypatch):
    for name in os.environ:
        if name.startswith("WUZI_") and not name.startswith("WUZI_TEST_"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def _postgres():
    with throwaway_postgres() as server:
        yield server


@pytest.fixture
def postgres(_postgres):
    _postgres.drop_databases()  # only now are all the fixtures of the last test done with them
    return _postgres


@pytest.fixture(scope="session")
def _sqlite_folder():
    with tempfile.TemporaryDirectory(prefix="wuzi-sqlite-", dir=memory_folder()) as folder:
        migrated(f"sqlite:///{folder}/migrated.db")
        yield Path(folder)


@pytest.fixture
def sqlite_url(_sqlite_folder):
    for old in _sqlite_folder.glob("test-*"):
        shutil.rmtree(old, ignore_errors=True)  # only now are the fixtures of the last test done with it
    folder = tempfile.mkdtemp(prefix="test-", dir=_sqlite_folder)
    return f"sqlite:///{shutil.copy(_sqlite_folder / 'migrated.db', Path(folder, 'wuzi.db'))}"


@pytest.fixture
def postgresql_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def settings():
    return {}


@pytest.fixture(scope="session")
def _shared_pool():
    with SharedPool() as pool:
        yield pool


@pytest.fixture
def engine_pool(request, _shared_pool):
    return None if request.node.get_closest_marker("own_pool") else _shared_pool


@pytest.fixture
async def site(database_url, settings, engine_pool, caplog):
    site = Site(database_url, engine_pool)
    await site.start(**settings)
    yield site
    await site.stop()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == []
