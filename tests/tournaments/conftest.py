import pytest

from tests.support.tournament import problems


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def site(site):
    """Whatever a test has done, the standings must follow from the games."""
    yield site
    assert await problems(site) == []
