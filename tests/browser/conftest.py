import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support.process import ServerProcess
from tests.support.savings import hash_cheaply
from tests.support.scene import Scene
from tests.support.visitor import Visitor, launch


@pytest.fixture
def server(request):
    """On SQLite, unless the test asks for `database_url`. The computer is off unless a module wants it."""
    url = request.getfixturevalue("database_url" if "database_url" in request.fixturenames else "sqlite_url")
    computer = getattr(request.module, "COMPUTER", False)
    own_pool = bool(request.node.get_closest_marker("own_pool"))
    with ServerProcess(url, computer=computer, own_pool=own_pool, prepare=hash_cheaply) as server:
        yield server


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def playwright():
    """Tests that use it must run in the session's event loop."""
    async with async_playwright() as playwright:
        yield playwright


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser(playwright):
    async with await launch(playwright) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def whole_browser(playwright):
    async with await launch(playwright, whole=True) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, server):
    """Opens the site in a window of its own, with its own cookies."""
    visitors = []

    async def visit(path="/", *, browser=browser, **options):
        visitors.append(await Visitor.arrive(browser, server.url, path, **options))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        await visitor.page.context.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []


@pytest_asyncio.fixture(loop_scope="session")
async def scene(server, visit):
    async with Scene(server, await visit("/healthz")) as scene:
        yield scene
