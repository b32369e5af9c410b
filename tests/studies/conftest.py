import pytest


@pytest.fixture
def database_url(request):
    """Tests that reach SQL of their own are marked `on_both_databases`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")
