import pytest


@pytest.fixture
def database_url(tmp_path):
    """Clients cannot tell one database from another."""
    return f"sqlite:///{tmp_path}/wuzi.db"
