import pytest

from tests.support.puzzle_scene import DOUBLE_THREE, FOUR_THREE, WITH_A_FOUL, Solver, use_stock


@pytest.fixture
def database_url(request):
    """Tests that reach SQL of their own are marked `on_both_databases`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
def settings():
    return {"computer": True}


@pytest.fixture
def small_stock(monkeypatch):
    use_stock(monkeypatch, FOUR_THREE, DOUBLE_THREE, WITH_A_FOUL)


@pytest.fixture
async def ada(site, small_stock):
    return await Solver.user(site, "ada")
