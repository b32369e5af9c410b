import pytest
from playwright.async_api import async_playwright

from tests.support.process import ServerProcess
from tests.support.visitor import Visitor, launch


@pytest.fixture
def server(request, tmp_path):
    """On SQLite, unless the test asks for `database_url`. The computer is off unless a module wants it."""
    wants_both = "database_url" in request.fixturenames
    url = request.getfixturevalue("database_url") if wants_both else f"sqlite:///{tmp_path}/wuzi.db"
    with ServerProcess(url, computer=getattr(request.module, "COMPUTER", False)) as server:
        yield server


@pytest.fixture
async def visit(server):
    """Opens the site in a browser of its own, with its own cookies."""
    visitors = []
    async with async_playwright() as playwright:
        browser = await launch(playwright)

        async def visit(path="/", **options):
            visitors.append(await Visitor.arrive(browser, server.url, path, **options))
            return visitors[-1]

        yield visit
        await browser.close()
    assert [problem for visitor in visitors for problem in visitor.problems] == []
