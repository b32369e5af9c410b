import pytest

from tests.support.moderator import Moderator


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def mod(site):
    return await Moderator.appoint(site)
