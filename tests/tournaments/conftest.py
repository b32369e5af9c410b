import pytest

from tests.support.tournament import problems


@pytest.fixture
def database_url(request):
    """Tests that reach SQL of their own are marked `on_both_databases`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
async def site(site):
    """Whatever a test has done, the standings must follow from the games."""
    yield site
    assert await problems(site) == []
