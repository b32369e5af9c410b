import pytest

from tests.promises.releases import releases


@pytest.fixture(params=releases(), ids=str)
def release(request):
    return request.param
