import pytest
from argon2 import PasswordHasher

from wuzi.services.accounts import passwords


@pytest.fixture
def database_url(request):
    """Tests that reach SQL of their own are marked `on_both_databases`."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
